"""Under leak_free nothing about a test sample may reach a graph, a choice or another prediction."""

from dataclasses import replace

import numpy as np
import pytest
from in_memory import QUICK_NETWORKS, own, runner
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression, Ridge

from graphdx import check_model
from graphdx.core.target import HIDDEN, Target
from graphdx.data.simulate import simulate_microbiome
from graphdx.evaluation.training import refit
from graphdx.models.problem import pose
from graphdx.models.registry import MODELS, model_named

# These do not see the planted features, or smooth them away.
BLIND = {"degree", "depth", "site", "cohort", "covariates", "covariates_forest"}
BLIND |= {"gcn", "bagging_gcn", "boosting_gcn"}
COHORT = simulate_microbiome(subjects=90, features=24, effect=2)


# Deep Forest takes seconds a fit, so its own tests put these questions to it in one block.
# with_atlas needs public studies, which its own tests plant.
@pytest.mark.parametrize(
    "name",
    [
        *sorted(set(MODELS) - {"deep_forest", "with_atlas"}),
        "gcda-ridge_net",
        "gcda-taxonomy",
        "gcda-shuffled",
    ],
)
def test_every_model_passes_for_each_task_that_it_declares(name):
    assert check_model(name, learns=name not in BLIND) == list(model_named(name).tasks)


def test_a_users_estimator_passes_for_its_own_tasks():
    assert check_model(ExtraTreesClassifier(20)) == ["binary", "multiclass"]
    assert check_model({"estimator": Ridge(), "grid": {"alpha": [1, 100]}}) == ["continuous"]


class BatchScaled(LogisticRegression):
    def predict_proba(self, X):
        return super().predict_proba(X - X.mean(axis=0))


class Unseeded(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict_proba(self, X):
        return np.random.default_rng().dirichlet([1, 1], len(X))


@pytest.mark.parametrize(
    ("model", "fault"),
    [
        (DummyClassifier(), "does not find a strong planted effect"),
        (BatchScaled(), "one test sample change the predictions for others"),
        (Unseeded(), "other predictions when it is fitted again"),
    ],
)
def test_the_checks_catch_a_faulty_model(model, fault):
    with pytest.raises(AssertionError, match=fault):
        check_model(model)


@pytest.mark.parametrize("protocol", ["leak_free", "leave_cohort_out"])
def test_a_subject_is_on_one_side_of_every_split_and_fold(protocol):
    splits = runner(COHORT, ["logistic"], 10).all_splits("own", protocol)
    assert len(splits) >= 3
    for split in splits:
        folds = [split.train[split.folds == fold] for fold in np.unique(split.folds)]
        parts = [set(COHORT.subjects[rows]) for rows in (*folds, split.validation, split.test)]
        assert sum(map(len, parts)) == len(set().union(*parts))


@pytest.mark.parametrize(("protocol", "leaks"), [("leak_free", False), ("as_described", True)])
def test_only_the_papers_graph_reads_test_labels(protocol, leaks):
    (split,) = runner(COHORT, ["logistic"]).all_splits("own", "leak_free")
    flipped = COHORT.labels.copy()
    flipped[split.test[::2]] ^= 1
    before, after = (
        runner(cohort, ["gcn"], [split]).graphs("own", protocol, "0-0").reaches
        for cohort in (COHORT, COHORT.with_labels(flipped))
    )
    assert all(np.array_equal(before[key], after[key]) for key in before) != leaks


def test_a_problem_holds_nothing_that_restates_a_test_label():
    named = np.array(["well", "ill"])[COHORT.labels]
    cohort = replace(COHORT, target=Target(COHORT.labels, original=named), sheet={"dx": named})
    (split,) = runner(cohort, ["logistic"]).all_splits("own", "leak_free")
    given = pose(cohort, split).cohort
    assert (given.labels[split.test] == HIDDEN).all()
    assert (given.target.original, given.sheet, given.about) == (None, {}, {})


@pytest.mark.parametrize("name", ["graphsage", "gcn", "boosting_graphsage"])
def test_a_saved_gnn_predicts_as_the_benchmark_does(name, monkeypatch):
    made = runner(COHORT, [name], **QUICK_NETWORKS)
    (split,), predicted = made.all_splits("own", "leak_free"), made.predictions(own(name))
    # The split's training samples as a cohort of their own, with the split's seed.
    training, none = COHORT.subset(split.train), split.test[:0]
    whole = replace(split, train=np.arange(len(split.train)), validation=none, test=none)
    monkeypatch.setattr("graphdx.evaluation.training.whole_cohort", lambda *_: whole)
    fitted = refit(training, [], made.plan.fitting(own(name)), predicted, {}, {})
    # The benchmark may predict in bfloat16; a saved model always does in float64.
    expected = pytest.approx(predicted.splits[0].test, abs=0.005)
    assert fitted.predictor.predict(COHORT.values[split.test]) == expected
