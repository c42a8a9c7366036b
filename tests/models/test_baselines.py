import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from xgboost import XGBClassifier

from graphdx.core.splits import monte_carlo_split
from graphdx.data.simulate import simulate_microbiome
from graphdx.models.baselines import fit_mlp, fit_svm
from graphdx.models.boosted_trees import fit_xgboost
from graphdx.models.logistic import PENALTIES, fit_logistic
from graphdx.models.problem import pose

COHORT = simulate_microbiome(features=30)


def posed(validation=0.15):
    return pose(COHORT, monte_carlo_split(0, COHORT.labels, COHORT.subjects, validation, 0.3, 0))


PROBLEM = posed()


def trained(library, problem=PROBLEM):
    return library.fit(problem.features[problem.split.train], problem.labels[problem.split.train])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("fit", "library", "tolerance"),
    [
        (fit_xgboost, XGBClassifier(n_jobs=1), 1e-12),
        (fit_mlp, MLPClassifier(), 5e-3),
    ],
)
def test_probability_and_class_are_the_librarys(fit, library, tolerance):
    trained(library.set_params(random_state=PROBLEM.seed))
    probability = fit(PROBLEM).predictor.predict(COHORT.values)
    expected = library.predict_proba(PROBLEM.features)[:, 1]
    np.testing.assert_allclose(probability, expected, rtol=0, atol=tolerance)
    np.testing.assert_array_equal(probability > 0.5, library.predict(PROBLEM.features))


def test_the_svms_log_odds_are_the_librarys_margin():
    probability = fit_svm(PROBLEM).predictor.predict(COHORT.values)
    margin = trained(SVC()).decision_function(PROBLEM.features)
    np.testing.assert_allclose(np.log(probability / (1 - probability)), margin, atol=2e-3)


@pytest.mark.parametrize("validation", [0.15, 0])
def test_logistic_is_the_librarys_at_the_penalty_with_the_least_tuning_loss(validation):
    problem = posed(validation)
    features, labels, (fit, judge) = problem.features, problem.labels, problem.split.tuning()
    penalties = PENALTIES * features.shape[1]
    models = [LogisticRegression(C=1 / each, tol=1e-9, max_iter=1000) for each in penalties]
    tuning = [
        each.fit(features[fit], labels[fit]).predict_proba(features[judge]) for each in models
    ]
    best = np.argmin([log_loss(labels[judge], each) for each in tuning])

    fitted = fit_logistic(problem)
    assert fitted.choices["penalty"] == penalties[best]
    expected = trained(models[best], problem).predict_proba(features)[:, 1]
    np.testing.assert_allclose(fitted.predictor.predict(COHORT.values), expected, atol=1e-3)
