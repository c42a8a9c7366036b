"""What is left out, what is declined, and what the verdict says, given a planted atlas."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from planted_atlas import GENERA, MARKERS, SPECIES, planted, public_cohort
from saved_runs import cohort_from, frame_of

import graphdx
from graphdx.cli.main import main
from graphdx.core.errors import InputError
from graphdx.core.target import Target
from graphdx.evaluation.public.consulting import Consultation
from graphdx.report.page import verdict_record

pytestmark = pytest.mark.usefixtures("small_atlas")
YU = ["PRJEB10878_crc", "YuJ_2015"]
NEW = planted(1, samples=80, effect=1)


def by_genus(cohort):
    return cohort_from(frame_of(cohort).T.groupby(np.repeat(GENERA, 2)).sum().T, cohort.labels)


def merged(*parts):
    return cohort_from(pd.concat(map(frame_of, parts)), np.concatenate([p.labels for p in parts]))


@pytest.mark.parametrize(
    ("cohort", "expected"),
    [
        (NEW, []),
        (by_genus(NEW), []),
        (public_cohort("YuJ_2015", noise=0.5), YU),
        (by_genus(public_cohort("YuJ_2015", noise=0.5)), YU),
        (merged(NEW, public_cohort("YuJ_2015", noise=0.4).subset(np.arange(4))), YU),
        (
            merged(public_cohort("FengQ_2015", 0.5), NEW, public_cohort("QinJ_2012", 0.5)),
            ["FengQ_2015", "QinJ_2012"],
        ),
    ],
)
def test_public_people_are_recognised_and_are_no_evidence(cohort, expected):
    found = Consultation(cohort, "crc")
    assert found.left_out == expected
    # GuptaA_2019 is flagged, and PRJEB10878_crc repeats YuJ_2015.
    usable = {"FengQ_2015", "VogtmannE_2016", "YuJ_2015"} - set(expected)
    assert set(found.public.studies) == usable
    assert set(found.effects().filter(like="In ").columns.str[3:]) == usable
    assert not set(found.aucs()["study"]) & {*expected, "GuptaA_2019", "PRJEB10878_crc"}


def renamed(names):
    return NEW.with_main(features=np.array(names), annotations={})


@pytest.mark.parametrize(
    ("cohort", "reason"),
    [
        (NEW.with_main(kind="expression"), "was read as expression"),
        (renamed([f"K{n:05}" for n in range(len(SPECIES))]), "no feature here is one"),
        (
            renamed([n if i > 200 else f"Terra{'x' * i} alba" for i, n in enumerate(SPECIES)]),
            "too little",
        ),
        (renamed([str(n + 1) for n in range(len(SPECIES))]), "need --taxonomy"),
        (renamed(SPECIES[::-1]), "unlike it"),
        (replace(NEW, target=Target(np.arange(80.0), "continuous", ())), "is a number"),
        (
            replace(NEW, target=Target(np.arange(80) % 3, "multiclass", tuple("abc"))),
            "three or more",
        ),
    ],
)
def test_what_the_atlas_cannot_serve_is_declined(cohort, reason):
    assert reason in Consultation(cohort, "crc").public.declined


def test_the_taxa_may_be_a_further_table():
    genes = replace(
        NEW.main, kind="expression", values=NEW.values[:, :5], features=np.array([*"abcde"])
    )
    cohort = replace(NEW, tables={"main": replace(genes, annotations={}), "taxa": NEW.main})
    alone, further = Consultation(NEW, "crc"), Consultation(cohort, "crc")
    assert further.about()["on_cohort"] == alone.about()["on_cohort"]
    assert further.effects()["feature"].tolist() == ("taxa: " + alone.effects()["feature"]).tolist()


def compared(cohort, case=1, **options):
    labels = pd.Series(cohort.labels, cohort.samples)
    settings = {"models": ["logistic"], "splits": 3, "progress": False, "disease": "crc"}
    return graphdx.compare(frame_of(cohort), labels, case=case, **settings | options)


def record(results):
    found = verdict_record(results._results, results._plan)["cohort"]
    return json.loads(json.dumps(found, default=lambda number: number.item(), allow_nan=False))


def test_a_planted_disease_replicates_is_specific_and_its_markers_are_known():
    found = record(compared(NEW, disease="Colorectal CANCER", leave_out="prjeb10878"))
    assert found["public_studies_left_out"] == YU
    assert (found["replication"]["answer"], found["disease_specificity"]["answer"]) == (
        "yes",
        "yes",
    )
    assert len(found["known_features"]) >= 6
    assert set(found["known_features"]) <= set(SPECIES[MARKERS["crc"]])


@pytest.mark.parametrize(
    ("cohort", "options", "answer"),
    [
        (NEW, {"case": 0}, "reversed"),
        (NEW, {"disease": "t2d"}, "not_shown"),
        (planted(2, ["crc", "t2d", "t2d", "t2d", "t2d"], 160, 0.35), {}, "other_disease"),
    ],
)
def test_swapped_labels_or_the_wrong_disease_do_not_replicate(cohort, options, answer):
    assert record(compared(cohort, **options))["replication"]["answer"] == answer


def test_the_markers_of_two_diseases_are_not_specific():
    found = record(compared(planted(3, ["crc", "cd"], 80, 1)))["disease_specificity"]
    assert (found["answer"], found["also_scored"]) == ("no", ["cd"])


def test_with_no_study_left_the_rest_of_the_run_goes_on(tmp_path):
    results = compared(public_cohort("PRJEB15371_cd", 0.4), disease="Crohn's")
    assert "No public study of this disease is left" in results.skipped["with_atlas"]
    page = results.report(tmp_path).read_text()
    assert "16S and shotgun profiles cannot be matched" in page
    found = json.loads((tmp_path / "verdict.json").read_text())["cohort"]
    assert (found["signal"], found["public_studies_left_out"]) == ("yes", ["PRJEB15371_cd"])
    assert not list(tmp_path.glob("figures/*replication*"))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--disease", "gout"], "Choose from: acvd"),
        (["--disease", "crc", "--leave-out", "YuJ_2016"], "Did you mean YuJ_2015"),
        (["--leave-out", "YuJ_2015"], "needs --disease"),
    ],
)
def test_a_wrong_name_is_refused_before_the_table_is_read(options, said, capsys):
    assert main(["run", "--table", "absent.tsv", *options]) == 2
    assert said in capsys.readouterr().err
    with pytest.raises(InputError, match="no disease"):
        compared(NEW, disease="")


def test_a_small_part_of_a_genus_is_named_as_such_and_contradicts_nobody():
    genera = by_genus(NEW)
    marker = GENERA[MARKERS["crc"][0] // 2]
    frame = frame_of(genera)
    total = frame.sum(axis=1)
    frame[f"{marker}_A"] = 1e-5 * total * (2 - NEW.labels + np.linspace(0, 0.5, 80))
    frame[f"{marker}_B"] = 1e-5 * total * (1 + NEW.labels + np.linspace(0, 0.5, 80))
    results = compared(cohort_from(frame, NEW.labels))
    found = record(results)
    assert f"{marker}_B" in found["known_features"] and found["opposite_features"] == []
    assert f"as part of {marker}, 3 of 3 agree" in results.verdict


def test_one_of_silvas_groups_is_judged_by_its_species():
    species = SPECIES[MARKERS["crc"][0]]
    frame = frame_of(by_genus(NEW)).assign(**{f"{species}_group": frame_of(NEW)[species]})
    effects = Consultation(cohort_from(frame, NEW.labels), "crc").effects().set_index("feature")
    found = effects.loc[f"{species}_group"]
    assert (found["public_taxon"], found["share_of_taxon"]) == (species.replace("_", " "), 1)
