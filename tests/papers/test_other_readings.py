"""When another reading of Syama et al. may overturn a verdict, on results of known truth."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from invented_results import invent, score_rows

from graphdx.data.simulate import simulate_microbiome
from graphdx.papers.claims.evidence import Evidence
from graphdx.papers.claims.judging import judge
from graphdx.papers.claims.register import papers
from graphdx.papers.claims.weighing import DEPENDS, INCONCLUSIVE, NOT_REPRODUCED, REPRODUCED
from graphdx.papers.syama2023.readings import readings

SAGE = papers()[0]
CLAIMS = {claim.id: claim for claim in SAGE.claims}
BOOSTING, BAGGING = "boosting_graphsage", "bagging_graphsage"


def described(means, dataset="crc", splits=20, spread=0.02):
    runs = {(dataset, "as_described", model): mean for model, mean in means.items()}
    return score_rows(runs, splits, spread)


def verdict(results, name, dataset="crc", **check):
    scores = results.scores[results.scores["dataset"] == dataset]
    ours = Evidence(results, SAGE, dataset, "as_described", scores, results.sweeps)
    others = {each.title: replace(ours, scores=each.scores) for each in readings(results, dataset)}
    others = {title: each for title, each in others.items() if "vote" not in title}
    claim = replace(CLAIMS[name], check=CLAIMS[name].check | check)
    return judge(claim, ours, others).verdict


@pytest.mark.parametrize(
    ("name", "true", "shift", "least", "most"),
    [("over_bagging", 0.83, 0, 0, 0.05), ("auc", 0.83, 0, 0, 0.05), ("auc", 0.83, 0.1, 0.9, 1)],
)
def test_a_verdict_depends_on_readings_only_if_they_differ(
    tmp_path, name, true, shift, least, most
):
    results, rng = invent(tmp_path, scores=described({BOOSTING: true})), np.random.default_rng(0)
    table = pd.DataFrame(described({BOOSTING: true, BAGGING: 0.8}, spread=0.025))

    def rerun(splits, shift=0):
        rows = table[table["split"] < splits]
        rows = rows.assign(auc=rows["auc"] + shift + rng.normal(0, 0.017, len(rows)))
        return Evidence(results, SAGE, "crc", "as_described", rows, results.sweeps)

    verdicts = [
        judge(CLAIMS[name], rerun(20), {str(i): rerun(10, shift * (i == 0)) for i in range(4)})[0]
        for _ in range(40)
    ]
    assert least <= verdicts.count(DEPENDS) / 40 <= most


@pytest.mark.parametrize(("bagging", "expected"), [(0.9, DEPENDS), (0.7, NOT_REPRODUCED)])
def test_a_reading_counts_for_the_comparisons_that_it_reran(tmp_path, bagging, expected):
    scores = described({"graphsage": 0.8, BOOSTING: 0.7, BAGGING: bagging})
    scores += described({"graphsage__wide": 0.8, f"{BOOSTING}__wide": 0.9}, splits=10)
    assert verdict(invent(tmp_path, scores=scores), "graphsage_ensembles") == expected


@pytest.mark.parametrize(("rerun", "expected"), [(0.7, REPRODUCED), (0.8, DEPENDS)])
def test_a_rerun_that_learns_nothing_overturns_nothing(tmp_path, rerun, expected):
    """The invented cohort has 72% cases."""
    scores = described({BOOSTING: 0.95}) + described({f"{BOOSTING}__unscaled": rerun}, splits=10)
    assert verdict(invent(tmp_path, scores=scores), "auc") == expected


@pytest.mark.parametrize("on_real", [{"gcn__narrow": 0.65}, {}], ids=["rerun", "not rerun"])
def test_synthetic_and_real_are_compared_under_one_reading(tmp_path, on_real):
    scores = described({"gcn": 0.95}, "crc_synthetic") + described({"gcn": 0.85})
    scores += described({"gcn__narrow": 0.75}, "crc_synthetic", 10) + described(on_real, splits=10)
    results = invent(tmp_path, scores=scores)
    assert verdict(results, "above_real_crc", "crc_synthetic", models=["gcn"]) == REPRODUCED


@pytest.mark.parametrize(("correct", "expected"), [(16, INCONCLUSIVE), (17, REPRODUCED)])
def test_the_majority_rate_is_that_of_the_test_samples(tmp_path, correct, expected):
    """A split has 16 cases in 21, a little more than the cohort's three in four."""
    cohort = simulate_microbiome(subjects=80, features=16)
    rows = [np.flatnonzero(cohort.labels == label)[:n] for label, n in enumerate((10, 30))]
    scores = described({"svm": correct / 21, "mlp": 0.6}, spread=0)
    tested = [
        row | {"sample_id": str(place), "label": int(place < 16), "probability": 0.9}
        for row in scores
        for place in range(21)
    ]
    cohorts = {"crc": cohort.subset(np.concatenate(rows))}
    results = invent(tmp_path, cohorts, scores=scores, predictions=tested)
    assert verdict(results, "svm_best_f1", rivals=["mlp"]) == expected
