import re

import numpy as np
import pandas as pd
import pytest
from figure_rules import figure_faults
from scipy.stats import ttest_1samp
from workflow_runs import PROFILES, Workflow, rules

from graphdx.atlas.benchmark.comparisons import answer, by_cohort, compare
from graphdx.atlas.benchmark.items import benchmark_items
from graphdx.atlas.benchmark.plan import BETWEEN, WITHIN, Benchmark
from graphdx.atlas.benchmark.published import published_aucs
from graphdx.atlas.benchmark.reference import write_reference
from graphdx.atlas.benchmark.scoring import pooled
from graphdx.core.config import merged, shipped
from graphdx.core.errors import InputError
from graphdx.core.files import read_tsv
from graphdx.data.public.catalogue import cohorts
from graphdx.data.public.loading import load
from graphdx.evaluation.splitting import draw_splits
from graphdx.models.registry import model_named
from graphdx.paths import ROOT

CONFIG = merged(shipped(), shipped("atlas"))
MODELS = [model for group in CONFIG["atlas"]["models"].values() for model in group]
PAIR = ["PRJNA373876_ibs", "PRJNA46339_ibs"]


@pytest.fixture(scope="module")
def planted():
    """Only the taxonomy helps, by 0.03. Cohorts that do not count pretend that boosting does."""
    rng = np.random.default_rng(0)

    def auc(cohort, model):
        pretended = model == "boosting_graphsage" and not cohort.counts
        return 0.7 + 0.03 * (model == "gcda-taxonomy") + 0.2 * pretended + rng.normal(0, 0.01)

    rows = [
        (protocol, name, model, split, auc(cohort, model))
        for protocol in (WITHIN, BETWEEN)
        for name, cohort in cohorts().items()
        for model in MODELS
        for split in range(2)
    ]
    return pd.DataFrame(rows, columns=["protocol", "cohort", "model", "split", "auc"])


def test_the_benchmarks_stack_is_the_default_one():
    def members(models):
        return {model for model in models if model_named(model).in_stack}

    defaults = shipped("own_cohort")["models"]
    assert members(CONFIG["atlas"]["models"]["defaults"]) == members(defaults)
    assert set(defaults) <= set(MODELS)


def test_a_comparison_is_a_t_test_on_the_studies_that_count(planted):
    table = compare(by_cohort(planted)[WITHIN]).set_index(["first", "second"])
    within = planted[planted["protocol"] == WITHIN]
    means = within.groupby(["cohort", "model"])["auc"].mean()
    studies = {}
    for name, cohort in cohorts().items():
        if not cohort.flag and not cohort.repeats:
            lead = means[name, "gcda-taxonomy"] - means[name, "gcda-empty"]
            studies.setdefault(cohort.study, []).append(lead)
    expected = ttest_1samp(list(map(np.mean, studies.values())), 0)
    row = table.loc["gcda-taxonomy", "gcda-empty"]
    assert (row.difference_low, row.difference_high) == pytest.approx(
        expected.confidence_interval()
    )
    assert (row.studies, row.answer) == (len(studies), "yes")
    assert table["difference"].drop(row.name).abs().max() < 0.005


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.002, 0.02, "yes"),
        (0.001, 0.006, "by less than 0.01"),
        (-0.02, 0.008, "not by 0.01"),
        (-0.002, 0.012, "inconclusive"),
        (-0.03, -0.001, "no, it is worse"),
        (np.nan, np.nan, "inconclusive"),
    ],
)
def test_an_answer_needs_an_interval_that_settles_it(low, high, expected):
    assert answer(low, high) == expected


def test_the_published_aucs_and_the_figure(planted, real_data):
    published = published_aucs()
    assert published[WITHIN].count() == 83
    assert published[WITHIN].mean() == pytest.approx(0.798, abs=0.001)
    items = {item.name: item for item in benchmark_items([planted], published)}
    assert not figure_faults(items["atlas"].figure)
    assert len(items["atlas_answers"].shown) == 6
    assert len(items["atlas_cohorts"].shown) == len(cohorts())


def test_a_study_is_never_predicted_from_its_own_people(real_data):
    benchmark = Benchmark(CONFIG)
    pools = [pool for disease in benchmark.cohorts for pool in benchmark.pools(disease)]
    assert all(cohorts()[name].counts for pool in pools for name in pool)
    assert all(len({cohorts()[name].technology for name in pool}) == 1 for pool in pools)
    (pool,) = benchmark.pools("crc")
    joined = pooled({name: load(name) for name in pool}, list(pool.values()))
    origin = joined.sheet["origin"]
    own = pd.DataFrame(joined.values[origin == "YuJ_2015"], columns=joined.features)
    assert np.allclose(own[load("YuJ_2015").features], load("YuJ_2015").profiles())
    splits = draw_splits(joined, "by_cohort", "cohorts", 0.15, 0, seed=0)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(origin)))
    for split in splits:
        tested, seen = (
            {person for name in set(origin[rows]) for person in cohorts()[name].people}
            for rows in (split.test, np.concatenate([split.train, split.validation]))
        )
        assert not tested & seen


@pytest.mark.parametrize(
    ("atlas", "message"),
    [({"cohorts": ["gout"]}, "neither a cohort"), ({"models": {"more": ["svm"]}}, "two groups")],
)
def test_a_wrong_config_is_refused(atlas, message):
    with pytest.raises(InputError, match=message):
        Benchmark(merged(CONFIG, {"atlas": atlas}))


def test_on_a_cluster_only_the_networks_ask_for_a_gpu(tmp_path):
    slurm = "--workflow-profile", PROFILES / "slurm", "--executor", "dryrun"
    jobs = Workflow(tmp_path, shipped("atlas")).planned(*slurm)
    assert len(jobs) < 100
    for job in jobs:
        assert (job.resources.get("gpu") == "1") == (job.wildcards.get("group") == "networks")


def test_two_cohorts_through_snakemake_and_a_changed_group_alone_reruns(tmp_path, real_data):
    groups = {"plain": ["random_forest", "gcda"], "controls": ["gcda-empty"]}
    workflow = Workflow(tmp_path, {"atlas": {"cohorts": PAIR, "rounds": 2, "models": groups}})
    workflow.run("--cores", "1")
    table = read_tsv(workflow.results / "tables/atlas_cohorts.tsv")
    assert table[["protocol", "cohort"]].to_numpy().tolist() == [
        [protocol, name] for protocol in (WITHIN, BETWEEN) for name in PAIR
    ]
    assert table[["published", "random_forest", "gcda", "gcda-empty"]].notna().all(axis=None)
    scores = read_tsv(workflow.results / "work/atlas/ibs/controls.tsv")
    tested = scores.groupby(["protocol", "cohort"])["n_test"].sum()
    assert tested.tolist() == [2 * 52, 2 * 91, 52, 91]

    page, manifest = tmp_path / "atlas.md", workflow.results / "work/report/atlas.json"
    write_reference(workflow.results, manifest, page, tmp_path / "atlas")
    copied = {f"atlas/{path.name}" for path in (tmp_path / "atlas").iterdir()}
    assert set(re.findall(r"\]\((\w.*?)\)", page.read_text())) == copied

    changed = {"cohorts": PAIR, "rounds": 2, "models": groups | {"controls": ["gcda-taxonomy"]}}
    jobs = workflow.configured(atlas=changed).planned("--cores", "1")
    assert rules(jobs) == {"atlas_scores", "draw_atlas", "all"}
    assert [job.wildcards["group"] for job in jobs if job.wildcards] == ["controls"]


def test_the_readme_quotes_the_reference():
    section = (ROOT / "README.md").read_text().partition("## On a hundred public cohorts")[2]
    quoted = re.findall(r"[+−]0\.\d+ \(.*?\)", section.partition("\n## ")[0])
    assert quoted
    assert all(each in (ROOT / "docs/reference/atlas.md").read_text() for each in quoted)
