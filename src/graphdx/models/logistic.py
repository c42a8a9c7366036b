"""Ridge regression: logistic, multinomial or linear. An iteration is two matrix products.

scikit-learn's LogisticRegression and Ridge predict the same, but take up to four times as long
over a path of penalties, which the permutation test walks hundreds of times, and importing them
costs more than a block's fits.
"""

from functools import partial
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse.linalg import LinearOperator

from graphdx.core.arrays import Floats, Ints
from graphdx.core.link import LOG_ODDS, Link
from graphdx.core.splits import Split
from graphdx.models.linear import Linear
from graphdx.models.problem import Fitted, Problem

# Per feature, so that they span the same prior scores (SD 0.1 to 18) at any width.
PENALTIES = np.logspace(2, -2.5, 10)


class Rows(Protocol):
    def __getitem__(self, rows: Ints, /) -> Floats | LinearOperator: ...


def ridge(features: Floats, encoded: Floats, penalty: float, start: Floats, link: Link) -> Floats:
    """Minimise loss + penalty / 2 |weights|^2. Gives (k + 1, *outputs): the intercept is last."""

    def objective(flat: Floats) -> tuple[float, Floats]:
        coefficients = flat.reshape(start.shape)
        weights = coefficients[:-1]
        loss, residual = link.loss(features @ weights + coefficients[-1], encoded)
        gradient = np.append((residual.T @ features).T + penalty * weights, residual.sum(axis=0))
        return loss + penalty / 2 * float(np.vdot(weights, weights)), gradient

    found = minimize(objective, start.ravel(), jac=True, method="L-BFGS-B", options={"ftol": 1e-7})
    return found.x.reshape(start.shape)


def _start(features: Floats, encoded: Floats, link: Link) -> Floats:
    coefficients = np.zeros((features.shape[1] + 1, *link.outputs))
    coefficients[-1] = link.baseline(encoded)
    return coefficients


def tuned_ridge(
    features: Rows, labels: NDArray[Any], split: Split, link: Link = LOG_ODDS, penalty: float = 0
) -> tuple[Floats, Any, float]:
    """Weights, intercept and penalty. Unless given, that is relaxed while the tuning loss falls."""
    if penalty:
        fit, encoded = features[split.train], link.encode(labels[split.train])
        best = ridge(fit, encoded, penalty, _start(fit, encoded, link), link)
        return best[:-1], best[-1], penalty
    (fit, fit_labels), (judge, judge_labels) = (
        (features[rows], link.encode(labels[rows])) for rows in split.tuning()
    )
    best, least, chosen = _start(fit, fit_labels, link), np.inf, np.nan
    for penalty in PENALTIES * max(fit.shape[1], 1):
        trial = ridge(fit, fit_labels, penalty, best, link)
        loss, _ = link.loss(judge @ trial[:-1] + trial[-1], judge_labels)
        if loss >= least:
            break
        best, least, chosen = trial, loss, penalty
    if fit.shape[0] < len(split.train):
        del fit, judge
        best = ridge(features[split.train], link.encode(labels[split.train]), chosen, best, link)
    return best[:-1], best[-1], float(chosen)


def fit_logistic(problem: Problem, penalty: float = 0) -> Fitted:
    link = problem.link
    *fit, penalty = tuned_ridge(problem.features, problem.labels, problem.split, link, penalty)
    predictor = Linear(problem.preprocessing, fit[0], fit[1], link)
    return Fitted(predictor, {"penalty": penalty}, again=partial(fit_logistic, penalty=penalty))
