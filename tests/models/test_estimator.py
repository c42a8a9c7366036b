"""Users' scikit-learn estimators."""

from typing import ClassVar

import numpy as np
import pytest
from planted import planted, posed
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import (
    AdaBoostClassifier,
    ExtraTreesClassifier,
    GradientBoostingRegressor,
    RandomForestRegressor,
)
from sklearn.linear_model import Lasso, LogisticRegression, PoissonRegressor, RidgeClassifier
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from graphdx import GCDA
from graphdx.core.errors import Declined, InputError
from graphdx.models.contract import Block
from graphdx.models.estimator import Estimator
from graphdx.models.flat_forest import Forest
from graphdx.models.linear import Linear


def fit(model, task):
    problem = posed(planted(task))
    (fitted,) = model.fit(Block([problem]))
    return problem, fitted, fitted.predictor.predict(problem.cohort.values)


def trained(library, problem):
    return clone(library).fit(*(x[problem.split.train] for x in (problem.features, problem.labels)))


@pytest.mark.parametrize(
    "given",
    ["sklearn.linear_model:LogisticRegression", LogisticRegression, LogisticRegression(C=9)],
)
def test_parameters_reach_a_name_a_class_or_an_instance(given):
    problem, _, found = fit(Estimator(given, {"C": 0.01}), "multiclass")
    expected = trained(LogisticRegression(C=0.01), problem).predict_proba(problem.features)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("task", "library", "grid", "scoring"),
    [
        (
            "multiclass",
            KNeighborsClassifier(),
            {"n_neighbors": np.array([1, 9, 50])},
            "roc_auc_ovr",
        ),
        ("continuous", make_pipeline(PCA(), Lasso()), [{"lasso__alpha": [9, 0.1, 2]}], "r2"),
    ],
)
def test_a_grid_is_tuned_as_grid_search_does_in_the_splits_folds(task, library, grid, scoring):
    problem, fitted, _ = fit(Estimator(library, grid=grid), task)
    search = GridSearchCV(
        library, grid, scoring=scoring, cv=PredefinedSplit(problem.split.folds % 3)
    )
    assert fitted.choices == trained(search, problem).best_params_


class Spy(ClassifierMixin, BaseEstimator):
    """Has neither probabilities nor scores."""

    seen: ClassVar = []

    def __init__(self, setting=0):
        self.setting = setting

    def fit(self, X, y):
        self.classes_, self.rows_ = np.unique(y), X
        return self

    def predict(self, X):
        self.seen.append((self.rows_, X))
        return np.ones(len(X), dtype=int)


def test_tuning_keeps_subjects_whole_and_sees_no_held_out_sample():
    problem, _, found = fit(Estimator(Spy, grid={"setting": [0, 1]}), "multiclass")
    assert (found == [0, 1, 0]).all()
    subject = dict(zip(map(bytes, problem.features), problem.cohort.subjects, strict=True))
    assert len(set(subject.values())) < len(subject)
    assert len(Spy.seen[:-1]) == 6
    for parts in Spy.seen[:-1]:
        fitted, judged = ({subject[bytes(row)] for row in rows} for rows in parts)
        assert not fitted & judged
        assert fitted | judged == set(problem.cohort.subjects[problem.split.train])


@pytest.mark.parametrize("task", ["binary", "multiclass"])
@pytest.mark.parametrize("library", [LinearSVC(), RidgeClassifier(), NearestCentroid("manhattan")])
def test_an_estimator_without_probabilities_keeps_its_calls(library, task):
    problem, _, found = fit(Estimator(library), task)
    called = found.argmax(axis=1) if task == "multiclass" else found > 0.5
    assert (called == trained(library, problem).predict(problem.features)).all()


@pytest.mark.parametrize(
    ("library", "task", "reason"),
    [
        (Lasso(), "binary", "regressor"),
        (SVC(), "continuous", "classifier"),
        (GCDA(form="quadratic"), "multiclass", "two classes"),
    ],
)
def test_an_estimator_for_another_task_declines(library, task, reason):
    with pytest.raises(Declined, match=reason):
        fit(Estimator(library), task)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"estimator": SVC, "parameters": {"cost": 1}}, "cost"),
        ({"estimator": SVC, "grid": [{"C": [1]}, {"cost": [1]}]}, "cost"),
        ({"estimator": SVC, "grid": {"C": 1}}, "list"),
        ({"estimator": SVC(C=-1)}, "'C' parameter"),
        ({"estimator": PCA()}, "neither"),
        ({"estimator": MultinomialNB()}, "Negative values"),
    ],
)
def test_a_faulty_estimator_is_named_with_the_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        fit(Estimator(**given), "binary")


STORED = {
    Linear: [
        LogisticRegression(),
        LinearDiscriminantAnalysis(),
        make_pipeline(StandardScaler(), PCA(5), LinearSVC()),
        GCDA(),
    ],
    Forest: [DecisionTreeClassifier(max_depth=3), GridSearchCV(ExtraTreesClassifier(5), {})],
}


@pytest.mark.parametrize(
    ("task", "library", "kind"),
    [
        *(
            (task, library, kind)
            for task in ("binary", "multiclass")
            for kind, libraries in STORED.items()
            for library in libraries
        ),
        ("continuous", make_pipeline(MinMaxScaler(), Lasso(0.1)), Linear),
        ("continuous", PLSRegression(), Linear),
        ("continuous", DecisionTreeRegressor(), Forest),
        ("continuous", RandomForestRegressor(5), Forest),
    ],
)
def test_linear_models_trees_and_forests_become_arrays(task, library, kind):
    model = Estimator(library)
    problem, _, expected = fit(model, task)
    stored = model.refit(problem, None).predictor
    assert isinstance(stored, kind)
    assert stored.predict(problem.cohort.values) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("task", "library"),
    [
        ("binary", SVC()),
        ("binary", AdaBoostClassifier(n_estimators=3)),
        ("multiclass", KNeighborsClassifier()),
        ("continuous", GradientBoostingRegressor(n_estimators=3)),
        ("continuous", PoissonRegressor()),
        ("continuous", make_pipeline(MinMaxScaler(clip=True), Lasso(0.1))),
    ],
)
def test_what_only_looks_like_them_is_not_stored(task, library):
    with pytest.raises(Declined, match="pickle"):
        Estimator(library).refit(posed(planted(task)), None)
