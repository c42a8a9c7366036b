from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from invented_results import invent, score_rows, sweep_rows

from graphdx.data.gaussian import simulate_expression
from graphdx.evaluation.statistics import select
from graphdx.papers.claims.evidence import Evidence
from graphdx.papers.claims.judging import judge
from graphdx.papers.claims.register import papers
from graphdx.papers.claims.verdicts import claims, claims_table
from graphdx.papers.claims.weighing import Part, all_of
from graphdx.papers.guillemot2011.runs import runs
from graphdx.papers.syama2023.sweeps import sized_sweeps

BOOSTING = "boosting_graphsage"
SAGE, GCDA = papers()
EDGES, NO_EDGES = np.array([[0, 1]]), np.empty((0, 2), int)


def judged(results, paper, name, dataset, protocol="as_described", readings=None):
    both = results.scores, sized_sweeps(results)
    tables = (select(table, dataset=dataset, protocol=protocol) for table in both)
    evidence = Evidence(results, paper, dataset, protocol, *tables)
    others = {
        title: replace(evidence, scores=pd.DataFrame(rows))
        for title, rows in (readings or {}).items()
    }
    return judge(next(claim for claim in paper.claims if claim.id == name), evidence, others)


def on_crc(mean, splits=20, spread=0.02):
    return score_rows({("crc", "as_described", BOOSTING): mean}, splits, spread)


def arrays(controls=45, **graphs):
    """A cohort of 45 cases with a graph from each source."""
    cohort = simulate_expression({}, genes=8, graphs=1, shift=1, seed=0)
    rows = [np.flatnonzero(cohort.labels == label)[:n] for label, n in enumerate((controls, 45))]
    sources = dict.fromkeys(["aracne", "kegg", "ridge_net_unscaled"], EDGES) | graphs
    return cohort.subset(np.concatenate(rows)).with_main(graphs=sources)


@pytest.mark.parametrize(
    ("mean", "expected"),
    # The published AUC is 0.90, or 0.895 rounded. With an SD of 0.02 over 20 splits, a mean is
    # known to ±0.0094, and one split reaches 2.093 * 0.02 * √1.05 = 0.0429 above it.
    [
        (0.851, "not reproduced"),
        (0.853, "inconclusive"),
        (0.889, "inconclusive"),
        (0.890, "reproduced"),
        (0.96, "reproduced"),
    ],
)
def test_a_score_that_only_a_lucky_split_gives_is_inconclusive(tmp_path, mean, expected):
    result = judged(invent(tmp_path, scores=on_crc(mean)), SAGE, "auc", "crc")
    assert (result.verdict, result.published) == (expected, "0.9")
    assert result.ours.startswith(f"AUC {mean:.3f} (")


def test_a_score_within_the_margin_but_reached_in_no_split_is_not_reproduced(tmp_path):
    result = judged(invent(tmp_path, scores=on_crc(0.89, spread=0.001)), SAGE, "auc", "crc")
    assert result[:2] == ("inconclusive", "Reached in 0 of 20 splits.")


@pytest.mark.parametrize(("controls", "expected"), [(45, "reproduced"), (10, "inconclusive")])
def test_an_accuracy_under_the_majority_rate_reproduces_nothing(tmp_path, controls, expected):
    means = {("colon", "as_described", "gcda"): 0.8, ("colon", "as_described", "rda"): 0.6}
    results = invent(tmp_path, {"colon": arrays(controls)}, scores=score_rows(means))
    for name in ("accuracy", "over_rda"):
        result = judged(results, GCDA, name, "colon")
        assert result.verdict == expected
        assert ("majority rate, 0.818" in result.reason) == (expected == "inconclusive")


@pytest.mark.parametrize(("edges", "expected"), [(EDGES, "reproduced"), (NO_EDGES, "inconclusive")])
def test_a_graph_with_no_edges_reproduces_nothing(tmp_path, edges, expected):
    means = {"gcda": 0.7, "gcda-kegg": 0.7, "gcda-ridge_net_unscaled": 0.8}
    scores = score_rows({("colon", "as_described", model): means[model] for model in means})
    results = invent(tmp_path, {"colon": arrays(ridge_net_unscaled=edges)}, scores=scores)
    for name in ("inferred_best", "other_graphs"):
        assert judged(results, GCDA, name, "colon").verdict == expected


def test_an_inconclusive_lead_says_if_the_published_one_is_ruled_out(tmp_path):
    scores = score_rows({("prostate", "leak_free", "gcda_quadratic"): 0.81}, spread=0.05)
    scores += score_rows({("prostate", "leak_free", "rda"): 0.8}, spread=0)
    results = invent(tmp_path, {"prostate": arrays()}, scores=scores)
    result = judged(results, GCDA, "over_rda_quadratic", "prostate", "leak_free")
    assert (result.verdict, result.published) == ("inconclusive", "+0.222")
    assert result.reason == "A lead as large as the published one is ruled out."


def test_more_comparisons_never_make_a_claim_easier_to_pass():
    fine, failing = Part("", "fine", 0.001, 1), Part("", "failing", 1, 0.02)
    assert all_of([fine] * 40).verdict == "reproduced"
    assert all_of([failing]).verdict == "not reproduced"
    assert all_of([failing] + [fine] * 40).verdict == "inconclusive"
    assert all_of([failing] + [fine] * 40).ours == "failing"


@pytest.mark.parametrize(
    ("ours", "other", "expected"),
    [
        (on_crc(0.7), on_crc(0.95, 10), "depends on unpublished settings"),
        (on_crc(0.95), on_crc(0.7, 10), "depends on unpublished settings"),
        (on_crc(0.87), on_crc(0.95, 10), "depends on unpublished settings"),
        # Far above ours, but too uncertain to rule 0.90 out: that does not bear the claim out.
        (on_crc(0.7), on_crc(0.87, 10), "not reproduced"),
        (on_crc(0.95), on_crc(0.87, 10), "depends on unpublished settings"),
        (on_crc(0.7), on_crc(0.75, 10), "not reproduced"),
        (on_crc(0.87), on_crc(0.7, 10), "inconclusive"),
        (on_crc(0.7), on_crc(0.95, 3), "not reproduced"),
        # The same scores on half the splits would settle nothing, which is no fault of the reading.
        (on_crc(0.9, 100, 0.06), on_crc(0.9, 100, 0.06)[:10], "reproduced"),
    ],
)
def test_a_verdict_that_another_reading_overturns_depends_on_it(tmp_path, ours, other, expected):
    results = invent(tmp_path, scores=ours)
    result = judged(results, SAGE, "auc", "crc", readings={"500 epochs": other})
    assert result.verdict == expected
    assert "500 epochs" in result.reason or not expected.startswith("depends")


def test_few_splits_give_no_verdict(tmp_path):
    result = judged(invent(tmp_path, scores=on_crc(0.9, splits=3)), SAGE, "auc", "crc")
    assert result[:2] == ("not testable", "A verdict needs 10 splits, and this run has 3.")


def test_a_published_setting_that_only_ties_is_inconclusive(tmp_path):
    sweeps = sweep_rows("crc", "as_described", lambda candidate: 0.6)
    results = invent(tmp_path, scores=on_crc(0.7), sweeps=sweeps)
    assert judged(results, SAGE, "best_graph", "crc").verdict == "inconclusive"


def test_nothing_is_testable_on_other_data(tmp_path):
    results = invent(tmp_path, scores=score_rows({("demo", "leak_free", BOOSTING): 0.99}))
    _, summary, listed = claims(results)
    assert set(listed.table["verdict"]) == {"not testable"}
    assert summary.table["not_testable"].sum() == len(listed.table)


def test_the_real_lung_cohort_is_judged_in_its_substitutes_place(tmp_path):
    scores = score_rows({("lung_gse8894", "leak_free", "gcda"): 0.57})
    table = claims_table(invent(tmp_path, {"lung_gse8894": arrays()}, scores=scores))
    row = select(table, dataset="lung_gse8894", id="accuracy").iloc[0]
    assert (row["published"], row["verdict"]) == ("0.559", "reproduced")
    assert "lung" not in set(table["dataset"])


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    """The verdicts on a run with the papers' own numbers. This calls every claim's test."""
    means = dict.fromkeys(runs(list(GCDA.published["dataset"].unique())), 0.51)
    for row in select(GCDA.published, quantity="accuracy").iloc[::-1].itertuples():
        for run in [run for run in means if (run.dataset, run.model) == (row.dataset, row.model)]:
            means[run] = row.published
    cohorts = {dataset: arrays() for dataset, *_ in means}
    models = next(claim for claim in SAGE.claims if claim.id == "synthetic_lead").check["rivals"]
    for dataset in SAGE.published["dataset"].unique():
        for protocol in ("as_described", "leak_free"):
            means |= {(dataset, protocol, model): 0.6 for model in models}
        means[dataset, "as_described", BOOSTING] = 0.95
    best = {"distance": "manhattan", "perc_val": 10, "layers": 2, "second_fanout": 5}

    def score(candidate):
        return 0.9 - 0.1 * any(candidate.get(name, value) != value for name, value in best.items())

    sweeps = [row for name in ("ibd", "crc") for row in sweep_rows(name, "as_described", score, 10)]
    scores = score_rows(means, 10)
    alphas = [row | {"setting": "alpha", "value": 0.1} for row in scores]
    folder = tmp_path_factory.mktemp("mirror")
    table = claims_table(invent(folder, cohorts, scores=scores, sweeps=sweeps, choices=alphas))
    return table.set_index(["dataset", "id"], drop=False).rename_axis([None, None])


@pytest.mark.parametrize(
    ("dataset", "name", "expected"),
    [
        ("crc", "over_classical", "reproduced"),
        ("crc", "earlier_work", "reproduced"),
        ("crc", "best_graph", "reproduced"),
        ("ibd", "best_graph", "not reproduced"),
        ("crc", "size", "not reproduced"),
        ("ibd", "auc", "reproduced"),
        # With controls as the positive class, the invented F1 is 0.1 less.
        ("ibd", "f1", "depends on unpublished settings"),
        ("crc_synthetic", "above_real_crc", "inconclusive"),
        ("crc_synthetic", "like_trees", "not reproduced"),
        ("colon", "comparators", "reproduced"),
        ("colon", "kegg_like_ridge_net", "reproduced"),
        ("prostate", "level_with_svm_quadratic", "reproduced"),
        ("prostate", "inferred_best_quadratic", "reproduced"),
        ("prostate_extended", "extended_rda", "reproduced"),
        ("one_graph_200", "small_alpha", "reproduced"),
        ("one_graph_200", "wrong_graph", "not reproduced"),
    ],
)
def test_a_run_that_mirrors_the_papers(mirror, dataset, name, expected):
    assert mirror.loc[(dataset, name), "verdict"] == expected


def test_only_what_we_lack_is_not_testable(mirror):
    untested = select(mirror, verdict="not testable")
    assert untested["reason"].str.contains("^Needs|substitute|at the published setting on").all()
    assert set(select(mirror, dataset="one_graph_5000")["verdict"]) == {"not testable"}
    lung = mirror[mirror["dataset"].isin(["lung", "lung_extended"])]
    assert set(zip(lung["verdict"], lung["ours"], strict=True)) == {("not testable", "")}


def test_only_a_leak_free_run_of_its_own_has_a_second_verdict(mirror):
    twice = mirror[mirror["leak_free_verdict"] != ""]
    assert set(twice["dataset"]) == {"ibd", "crc", "colon"}
    assert not {"size", "classes", "covariance"} & set(twice["id"])
    assert mirror.loc[("crc", "auc"), "leak_free_verdict"] == "not reproduced"
    assert set(select(mirror, data="synthetic cohorts")["dataset"]) == {
        "ibd_synthetic",
        "crc_synthetic",
    }
