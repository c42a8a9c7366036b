"""Several classes and continuous outcomes, against the libraries' own predictions."""

import pytest
from planted import planted, posed
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.svm import SVC, SVR
from xgboost import XGBClassifier, XGBRegressor

from graphdx.models.baselines import fit_mlp, fit_svm
from graphdx.models.boosted_trees import fit_xgboost
from graphdx.models.linear_svms import fit_linear_svm
from graphdx.models.logistic import fit_logistic

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
CLASSES, NUMBER = posed(planted("multiclass")), posed(planted("continuous"))


def trained(library, problem, labels):
    if "random_state" in library.get_params():
        library.set_params(random_state=problem.seed)
    return library.fit(problem.features[problem.split.train], labels[problem.split.train])


@pytest.mark.parametrize(
    ("fit", "library", "tolerance"),
    [
        (fit_xgboost, lambda: XGBClassifier(n_jobs=1), 1e-12),
        (fit_mlp, lambda epochs: MLPClassifier(), 5e-3),
        (fit_logistic, lambda penalty: LogisticRegression(C=1 / penalty, tol=1e-9), 5e-3),
    ],
)
def test_class_probabilities_are_the_librarys(fit, library, tolerance):
    fitted = fit(CLASSES)
    theirs = trained(library(**fitted.choices), CLASSES, CLASSES.labels)
    expected = pytest.approx(theirs.predict_proba(CLASSES.features), abs=tolerance)
    assert fitted.predictor.predict(CLASSES.cohort.values) == expected


def test_the_svms_set_each_class_against_the_rest():
    def margins(svm):
        machines = trained(OneVsRestClassifier(svm), CLASSES, CLASSES.labels)
        return machines.decision_function(CLASSES.features)

    values = CLASSES.cohort.values
    expected = softmax(margins(SVC()), axis=1)
    assert fit_svm(CLASSES).predictor.predict(values) == pytest.approx(expected, abs=2e-3)
    linear = fit_linear_svm(CLASSES)
    expected = margins(SVC(kernel="linear", C=linear.choices["cost"])).argmax(axis=1)
    assert (linear.predictor.predict(values).argmax(axis=1) == expected).all()


@pytest.mark.parametrize(
    ("fit", "library", "tolerance"),
    [
        (fit_xgboost, lambda: XGBRegressor(n_jobs=1), 1e-5),
        (fit_mlp, lambda epochs: MLPRegressor(alpha=10), 0.1),
        (fit_svm, SVR, 0.02),
        (fit_logistic, lambda penalty: Ridge(penalty), 0.02),
    ],
)
def test_a_number_is_the_librarys_fit_to_its_standard_scores(fit, library, tolerance):
    fitted, known = fit(NUMBER), NUMBER.labels[NUMBER.split.train]
    standard = (NUMBER.labels - known.mean()) / known.std()
    theirs = trained(library(**fitted.choices), NUMBER, standard).predict(NUMBER.features)
    expected = pytest.approx(known.mean() + known.std() * theirs, abs=tolerance)
    assert fitted.predictor.predict(NUMBER.cohort.values) == expected
