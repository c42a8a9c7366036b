import json
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import connected_components

from graphdx.cli.main import main
from graphdx.core.config import merged, shipped
from graphdx.data.catalogue import catalogue
from graphdx.data.making import make_cohort
from graphdx.data.public import loading
from graphdx.data.public.catalogue import (
    cohorts,
    cohorts_of,
    diseases,
    find_disease,
    people_of_datasets,
    sharing_people,
)
from graphdx.data.readers.own_cohort import read_cohort
from graphdx.evaluation.datasets import known_datasets

ALL = list(cohorts().values())


@pytest.fixture(scope="module")
def loaded(real_data):
    return {name: loading.load(name) for name in cohorts()}


def test_a_study_is_all_cohorts_that_share_people_and_lies_in_one_half():
    linked = np.array([[bool(a.people & b.people) for a in ALL] for b in ALL])
    component = connected_components(linked)[1]
    assert component.tolist() == pd.factorize(pd.Series([each.study for each in ALL]))[0].tolist()
    assert len({(each.study, each.half) for each in ALL}) == component.max() + 1
    halves = Counter(half for _, half in {(each.study, each.half) for each in ALL if each.counts})
    assert abs(halves["development"] - halves["held_out"]) <= 1


def test_nobody_counts_twice_for_a_disease():
    for first, second in combinations((each for each in ALL if each.counts), 2):
        assert first.disease != second.disease or not first.people & second.people
    for each in filter(lambda each: each.repeats, ALL):
        assert cohorts()[each.repeats] in sharing_people(each.name)
    assert set(people_of_datasets()) <= set(catalogue())
    assert {each.name for each in sharing_people("wt2d")} == {"KarlssonFH_2013", "PRJEB1786_t2d"}


def test_a_disease_is_found_by_any_of_its_names():
    for disease in diseases().values():
        for name in (disease.key.upper(), disease.name, *disease.aliases):
            assert find_disease(name) == disease
    assert find_disease("crohn’s_disease").key == "cd"
    assert {each.disease for each in cohorts_of("ibd")} == {"ibd", "cd", "uc"}


def test_the_sources_give_their_known_counts(loaded):
    for name, cohort in loaded.items():
        entry = cohorts()[name]
        assert np.bincount(cohort.labels).tolist() == [entry.controls, entry.cases]
        assert len(set(cohort.features)) == len(cohort.features)
        assert cohort.values.min() >= 0
        totals = cohort.values.sum(axis=1)
        # A row of metadata among the features would break the sum.
        assert (
            totals == pytest.approx(100, abs=0.2) if entry.source == "cmd3" else totals.max() < 1.01
        )
    labels = {
        sample: label
        for name, cohort in loaded.items()
        if cohorts()[name].source == "cmd3"
        for sample, label in zip(cohort.samples, cohort.labels, strict=True)
    }
    assert (len(labels), list(labels.values()).count(0)) == (3462, 1843)
    crc = [each for each in cohorts_of("crc") if each.source == "cmd3"]
    assert (len(crc), sum(each.cases for each in crc)) == (10, 653)
    li = [each for each in ALL if each.source == "li2023"]
    assert (len(li), len({each.disease for each in li})) == (83, 20)
    assert sum(each.cases + each.controls for each in li) == 10442


def test_shotgun_cohorts_that_share_profiles_are_known_to_share_people(loaded):
    """Five samples with one match far ahead of the next. Both sources must name taxa alike."""
    shotgun = [each for each in ALL if each.technology == "shotgun"]
    frames = {
        each.name: pd.DataFrame(loaded[each.name].profiles(), columns=loaded[each.name].features)
        for each in shotgun
    }
    common = Counter(name for frame in frames.values() for name in frame)
    common = [name for name, count in common.items() if count > 0.8 * len(frames)]
    points = {}
    for name, frame in frames.items():
        logs = np.log(frame.reindex(columns=common, fill_value=0).to_numpy() + 1e-4)
        logs -= logs.mean(axis=0)
        points[name] = logs / np.linalg.norm(logs, axis=1, keepdims=True)
    found = set()
    for first, second in combinations(shotgun, 2):
        nearest = np.sort(points[first.name] @ points[second.name].T)
        if ((nearest[:, -1] > 0.75) & (nearest[:, -1] - nearest[:, -2] > 0.25)).sum() >= 5:
            assert first.people & second.people, (first.name, second.name)
            found.add(frozenset([first.name, second.name]))
    assert {"YuJ_2015", "PRJEB10878_crc"} in found
    assert {"JieZ_2017", "QinJ_2012"} in found


def test_twins_and_near_copies_stay_together(real_data):
    assert len(set(loading.load("XieH_2016_asthma").subjects)) < 130
    assert len(set(loading.load_grouped("PRJEB7949_ibd").subjects)) <= 20


def test_a_cache_that_cannot_be_written_changes_nothing(loaded, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    fresh, kept = loading.load("PRJEB30615_pd"), loaded["PRJEB30615_pd"]
    assert np.array_equal(fresh.values, kept.values)
    assert np.array_equal(fresh.annotations["lineage"], kept.annotations["lineage"])


def test_a_cohort_is_a_dataset_unless_the_user_has_one_of_that_name(loaded):
    config = merged(shipped(), {"datasets": ["YuJ_2015"]})
    entry = known_datasets(config)["YuJ_2015"]
    made = make_cohort(f"graphdx.{entry.reader}", entry.options, entry.files)
    assert np.array_equal(made.values, loaded["YuJ_2015"].values)
    own = known_datasets(merged(config, {"cohorts": {"YuJ_2015": {"table": "mine.tsv"}}}))
    assert own["YuJ_2015"].options == {"table": "mine.tsv"}


def test_the_listing(capsys):
    assert main(["atlas", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert [each["name"] for its in listed.values() for each in its["cohorts"]] == list(cohorts())
    assert main(["atlas", "colorectal", "cancer"]) == 0
    printed = capsys.readouterr().out
    assert "repeats YuJ_2015" in printed
    assert "Zeller et al. 2014" in printed
    assert "QinJ_2012" not in printed
    assert main(["atlas", "gout"]) == main(["atlas", "--write", "zeller"]) == 2
    assert "Did you mean ZellerG_2014?" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["ZellerG_2014", "PRJEB10878_crc", "PRJNA453829_crc"])
def test_a_written_cohort_reads_back_and_is_never_overwritten(name, loaded, tmp_path):
    command = ["atlas", "--write", name, "--out", str(tmp_path)]
    assert main(command) == 0
    files = {key: str(tmp_path / f"{key}.tsv") for key in ("table", "samples")}
    read = read_cohort({}, **files, label="diagnosis", case=["crc"])
    order = pd.Index(read.samples).get_indexer(loaded[name].samples)
    assert np.array_equal(read.labels[order], loaded[name].labels)
    assert np.sort(read.profiles()[order]) == pytest.approx(np.sort(loaded[name].profiles()))
    (tmp_path / "table.tsv").write_text("mine")
    assert main(command) == 2
    assert (tmp_path / "table.tsv").read_text() == "mine"
