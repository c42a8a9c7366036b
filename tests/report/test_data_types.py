from dataclasses import replace

import numpy as np
import pytest
from in_memory import own, runner
from planted import planted

from graphdx.core.cohort import Cohort
from graphdx.core.table import Table
from graphdx.core.target import Target
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.models.saved import load_model
from graphdx.report.cohort.data_types import added_by_data_types, data_types
from graphdx.report.cohort.network import coverage, leading_weights, weights_of
from graphdx.report.source_findings import covariates

RNG = np.random.default_rng(0)
LABELS = np.arange(300) % 2
SAMPLES = np.arange(300).astype(str)


def table(width, effect):
    values = RNG.normal(size=(300, width)) + effect * np.outer(LABELS, np.arange(width) < 4)
    return Table("expression", values, np.array([f"g{n}" for n in range(width)]))


GENES, NOISE, MORE = table(30, 0.8), table(30, 0), table(6, 0.8)


def cohort(**tables):
    return Cohort(tables, SAMPLES, Target(LABELS), SAMPLES)


def diagnosis_of(made):
    return Diagnosis(made.results(), "own", made.plan.models, 0)


def diagnosed(given, splits=20, models=("logistic",)):
    return diagnosis_of(runner(given, models, splits, diagnosed=True))


@pytest.mark.parametrize(
    ("further", "answer", "said"),
    [(NOISE, "Only genes", "it adds."), (GENES, "No gain shown", "has signal"), (MORE, "Yes", "")],
    ids=["noise", "copy", "adds"],
)
def test_the_verdict_finds_what_was_planted(further, answer, said):
    found = added_by_data_types(diagnosed(cohort(genes=GENES, further=further)))
    assert found.answer == answer and said in found.text


def test_lifting_tables_from_below_chance_to_chance_is_no_gain():
    diagnosis = diagnosed(cohort(genes=GENES, further=NOISE), 4)
    scores = diagnosis.scores
    planted = np.where(scores["model"] == "logistic", 0.5, 0.2)
    scores["auc"] = planted + np.random.default_rng(0).normal(0, 0.01, len(scores))
    assert (data_types(diagnosis).table["p_holm"] < 0.05).all()
    found = added_by_data_types(diagnosis)
    assert found.answer == "No gain shown" and "left out" not in found.text


def test_a_table_alone_scores_as_a_cohort_of_it_would():
    three = data_types(diagnosed(cohort(a=GENES, b=NOISE, c=MORE), 3)).table
    for tables, score in [
        ({"c": MORE}, three["alone"][2]),
        ({"a": GENES, "c": MORE}, three["without_it"][1]),
    ]:
        assert diagnosed(cohort(**tables), 3).ranking["auc"].item() == pytest.approx(score)


def test_one_table_adds_no_run_and_two_add_two():
    one, two = (
        runner(each, ["logistic"], diagnosed=True)
        for each in (cohort(a=GENES), cohort(a=GENES, b=MORE))
    )
    assert set(two.plan.runs) - set(one.plan.runs) == {own("tables-0"), own("tables-1")}
    assert data_types(diagnosis_of(one)).table.empty


@pytest.mark.parametrize("task", ["multiclass", "continuous"])
def test_data_types_are_compared_for_every_task(task):
    given = planted(task)
    noise = replace(NOISE, values=NOISE.values[: len(given.samples)])
    found = added_by_data_types(diagnosed(replace(given, tables=given.tables | {"x": noise}), 8))
    assert found.answer == "Only the first table"


@pytest.mark.parametrize("strength", [0, 3])
def test_the_combined_model_is_advised_where_it_is_the_better(strength):
    marker = {"marker": RNG.normal(size=300) + strength * LABELS}
    found = covariates(diagnosed(replace(cohort(a=GENES), covariates=marker), 5))
    assert ("--model combined --samples" in found.text) == bool(strength)


def test_the_weights_are_the_saved_models_and_the_degrees_the_networks(tmp_path):
    network = replace(GENES, graphs={"given": np.array([[0, 1], [0, 2], [7, 9]])})
    made = runner(cohort(a=network), ["gcda"], 2, diagnosed=True)
    made.save_models("own", tmp_path)
    diagnosis, saved = diagnosis_of(made), load_model(tmp_path / "models/own/gcda.npz").fitted
    weights = weights_of(diagnosis).set_index("feature")
    assert weights["weight"][GENES.features].tolist() == pytest.approx(saved.weights)
    assert set(weights.index[:4]) == {"g0", "g1", "g2", "g3"}
    assert weights["degree"][["g0", "g1", "g3"]].tolist() == [2, 1, 0]
    assert coverage(diagnosis).answer == "5 of 30"


def test_the_weights_need_no_network_but_a_gcda():
    item = leading_weights(diagnosed(planted("multiclass"), 1, ["gcda"]))
    assert "ARACNE" in item.caption and {"weight_for_c", "degree"} <= set(item.table)
    assert leading_weights(diagnosed(planted("continuous"), 1, ["gcda", "logistic"])).table.empty
    assert leading_weights(diagnosed(cohort(a=GENES), 1)).table.empty
