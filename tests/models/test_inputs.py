"""Every model, whatever the outcome's unit and however the tables are held."""

from dataclasses import replace

import numpy as np
import pytest
from in_memory import own, runner
from planted import TASKS, planted, split_of
from scipy.sparse import csr_array

from graphdx.core import layout
from graphdx.core.metrics import main_score
from graphdx.core.table import Table
from graphdx.models.problem import pose
from graphdx.models.registry import MODELS
from graphdx.models.saved import load_model

QUICK = {
    "gnn": {"hidden": 8, "precision": "float32", "learning_rate": 0.03},
    "sweeps": {
        "distances": ["manhattan"],
        "perc_val": [5],
        "layers": [2],
        "first_fanouts": [3],
        "second_fanouts": [3],
        "base_counts": [2],
    },
}


def supporting(task):
    return [
        name
        for name, spec in MODELS.items()
        if task in spec.tasks and name not in ("deep_forest", "with_atlas")
    ]


def run(cohort, models):
    return runner(cohort, models, [split_of(planted(cohort.target.task))], **QUICK)


def predicted(made, model):
    (split,) = made.predictions(own(model)).splits
    return np.array(split.test)


def two_tables(cohort, held):
    rng = np.random.default_rng(0)
    further = rng.normal(size=(len(cohort.samples), 4)) * (
        rng.random((len(cohort.samples), 4)) < 0.5
    )
    tables = {
        "main": replace(cohort.main, values=held(cohort.values)),
        "blood": Table("expression", held(further), np.array(list("wxyz"))),
    }
    return replace(cohort, tables=tables)


@pytest.mark.parametrize(("scale", "offset"), [(2.0**20, 1e10), (2.0**-30, 0)])
def test_the_outcomes_unit_and_offset_change_nothing(scale, offset):
    cohort, models = planted("continuous"), supporting("continuous")
    plain, moved = (
        run(cohort, models),
        run(cohort.with_labels(cohort.labels * scale + offset), models),
    )
    for model in models:
        restored = (predicted(moved, model) - offset) / scale
        # A rounding error can break a tie between a tree's splits the other way.
        assert restored == pytest.approx(predicted(plain, model), abs=0.5), model


def test_a_constant_outcome_is_predicted():
    cohort = planted("continuous")
    models = ["svm", "random_forest", "extra_trees", "xgboost", "logistic", "step_logistic"]
    models += ["rank_logistic", "stack"]
    made = run(cohort.with_labels(np.full(len(cohort.samples), 7.0)), models)
    for model in models:
        assert predicted(made, model) == pytest.approx(7), model


@pytest.mark.parametrize("task", TASKS)
def test_sparse_tables_side_by_side_predict_as_dense_ones_when_scored_and_saved(task, tmp_path):
    cohort, models = two_tables(planted(task), np.asarray), supporting(task)
    thin = two_tables(planted(task), csr_array)
    full, sparse = run(cohort, models), run(thin, models)
    full.save_models("own", tmp_path / "full")
    sparse.save_models("own", tmp_path / "sparse")
    for model in models:
        assert predicted(sparse, model) == pytest.approx(predicted(full, model), abs=0.01), model
        if MODELS[model].not_saved or "covariates" in MODELS[model].needs:
            continue
        path = layout.SAVED_MODEL.format(dataset="own", model=model)
        saved = [load_model(tmp_path / each / path).fitted for each in ("full", "sparse")]
        expected = saved[0].predict(cohort.values)
        assert main_score(cohort.target, expected) > cohort.target.chance + 0.1, model
        for predictor, values in [(saved[0], thin), (saved[1], thin), (saved[1], cohort)]:
            assert predictor.predict(values.values) == pytest.approx(expected, abs=0.01), model
        if "sample_graph" in MODELS[model].needs:
            assert isinstance(saved[1].training, csr_array)
            assert bool(saved[1].training.shape[0]) == MODELS[model].holds_profiles


def test_the_problems_of_a_block_share_the_joined_tables():
    cohort = two_tables(planted("binary"), np.asarray)
    first, second = (pose(cohort, split_of(cohort)).cohort.values for _ in range(2))
    assert first is second


def test_a_model_that_does_not_apply_says_why():
    made = run(planted("continuous"), ["boosting_gcn"])
    assert "this is a continuous outcome" in made.predictions(own("boosting_gcn")).declined
