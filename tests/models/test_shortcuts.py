import numpy as np
import pytest
from xgboost import XGBClassifier

from graphdx.core.splits import monte_carlo_split
from graphdx.data.gaussian import simulate_expression
from graphdx.methods.gcda.tuning import cross_validate
from graphdx.models import shortcuts
from graphdx.models.boosted_trees import fit_xgboost
from graphdx.models.discriminant import fit_gcda
from graphdx.models.problem import pose


def posed(samples, rows=slice(None)):
    cohort = simulate_expression(samples=samples, genes=8).subset(np.arange(samples)[rows])
    return pose(cohort, monte_carlo_split(0, cohort.labels, cohort.subjects, 0, 0.2, 0))


@pytest.mark.parametrize(
    ("samples", "rows", "expected"),
    [(2500, slice(None), 10), (2600, slice(None), 2), (5000, np.r_[0:5000:2, 1:200:2], 10)],
)
def test_a_large_cohort_holds_out_only_enough_of_its_smaller_class(samples, rows, expected):
    assert shortcuts.tuning_folds(posed(samples, rows)).max() + 1 == expected


def test_rows_of_no_fold_are_always_fitted_on_and_never_judged():
    folds, labels = np.array([1, -1, 0, 1, -1]), np.arange(5)
    tuning = cross_validate(lambda kept: labels[~kept] * kept[folds < 0].all(), labels, folds)
    assert tuning.scores.tolist() == tuning.labels.tolist() == [0, 2, 3]


def test_fewer_folds_give_much_the_same_probabilities(monkeypatch):
    problem = posed(2600)
    few = fit_gcda(problem, "true").predictor.predict(problem.cohort.values)
    monkeypatch.setattr(shortcuts, "FEWER_FOLDS_ABOVE", 2600)
    every = fit_gcda(problem, "true").predictor.predict(problem.cohort.values)
    assert 0 < np.abs(few - every).mean() < 0.03


def test_coarse_bins_are_used_and_recorded(monkeypatch):
    problem = posed(1100)
    assert fit_xgboost(problem).choices == {}
    monkeypatch.setattr(shortcuts, "COARSE_ABOVE_FEATURES", 7)
    fitted, train = fit_xgboost(problem), problem.split.train
    library = XGBClassifier(n_jobs=1, max_bin=32).fit(
        problem.features[train], problem.labels[train]
    )
    expected = library.predict_proba(problem.features)[:, 1]
    np.testing.assert_allclose(fitted.predictor.predict(problem.cohort.values), expected)
    assert fitted.choices == {"max_bin": 32}
