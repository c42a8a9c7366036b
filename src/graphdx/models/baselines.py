"""Syama et al.'s SVM and MLP, with scikit-learn's default settings.

Libraries are imported where they fit, since predicting needs none.
"""

import warnings
from dataclasses import dataclass
from functools import partial

import numpy as np

from graphdx.core.arrays import Floats, Matrix
from graphdx.core.contributions import Contributions, mean_slope
from graphdx.core.link import LOG_ODDS, Link
from graphdx.core.preprocessing import Preprocessor
from graphdx.methods.sample_graphs.distances import squared_distances
from graphdx.models.problem import Fitted, Problem


def rbf_kernel(rows: Floats, columns: Floats, gamma: float) -> Floats:
    exponent = squared_distances(rows, columns)
    exponent *= -gamma
    return np.exp(exponent, out=exponent)


@dataclass(frozen=True, eq=False)
class KernelMachine:
    preprocessing: Preprocessor
    support: Floats  # (s, k)
    weights: Floats  # (s, *outputs)
    intercept: float | Floats
    gamma: float
    link: Link = LOG_ODDS

    def predict(self, values: Matrix) -> Floats:
        # Not Platt scaling, which can disagree with the machine's own class.
        kernel = rbf_kernel(self.preprocessing.apply(values), self.support, self.gamma)
        return self.link(kernel @ self.weights + self.intercept)

    def contributions(self, values: Matrix) -> Contributions:
        """A kernel's exponent is a sum over the features."""
        features = self.preprocessing.apply(values)
        start = -self.gamma * np.square(self.support).sum(axis=1)
        moved = 2 * features @ self.support.T - np.square(features).sum(axis=1, keepdims=True)
        weights = self.weights.reshape(len(start), -1)
        pulls = mean_slope(np.exp, start, start + self.gamma * moved)[:, :, None] * weights
        given = features[:, :, None]
        parts = (
            self.gamma * given * (2 * self.support.T @ pulls - given * pulls.sum(axis=1)[:, None])
        )
        baseline = np.exp(start) @ weights + self.intercept
        return Contributions(baseline, self.preprocessing.kept, parts).linked(self.link)


@dataclass(frozen=True, eq=False)
class Perceptron:
    preprocessing: Preprocessor
    hidden_weights: Floats  # (k, h)
    hidden_bias: Floats  # (h,)
    weights: Floats  # (h, *outputs)
    intercept: float | Floats
    link: Link = LOG_ODDS

    def predict(self, values: Matrix) -> Floats:
        hidden = self.preprocessing.apply(values) @ self.hidden_weights + self.hidden_bias
        return self.link(np.maximum(hidden, 0) @ self.weights + self.intercept)

    def contributions(self, values: Matrix) -> Contributions:
        features, start = self.preprocessing.apply(values), self.hidden_bias.astype(float)
        end = features @ self.hidden_weights + start
        weights = self.weights.reshape(len(start), -1)
        pulls = mean_slope(partial(np.maximum, 0), start, end)[:, :, None] * weights
        parts = features[:, :, None] * (self.hidden_weights @ pulls)
        baseline = np.maximum(start, 0) @ weights + self.intercept
        return Contributions(baseline, self.preprocessing.kept, parts).linked(self.link)


def _class_dual(kernel: Floats, is_case: Floats) -> tuple[Floats, float]:
    from graphdx.methods.gcda.smo import svm_path

    everyone = np.ones(len(kernel), dtype=bool)
    duals, intercepts = svm_path(kernel.astype(np.float32), is_case == 1, everyone, np.ones(1))
    return duals[:, 0], intercepts[0]


def _regression_dual(kernel: Floats, outcome: Floats) -> tuple[Floats, float]:
    from sklearn.svm import SVR

    fit, dual = SVR(kernel="precomputed").fit(kernel, outcome), np.zeros(len(kernel))
    dual[fit.support_] = fit.dual_coef_[0]
    return dual, fit.intercept_[0]


def fit_svm(problem: Problem) -> Fitted:
    """With several classes, a machine for each against the rest."""
    train, link = problem.split.train, problem.link
    features = problem.features[train]
    gamma = 1 / float(features.shape[1] * features.var() or 1)
    kernel = rbf_kernel(features, features, gamma)
    solve = _regression_dual if link.task == "continuous" else _class_dual
    columns = link.encode(problem.labels[train]).reshape(len(train), -1).T
    dual, intercepts = map(np.array, zip(*(solve(kernel, each) for each in columns), strict=True))
    # A constant outcome has no support vector, and a kernel needs one.
    support = np.flatnonzero(dual.any(axis=0)) if dual.any() else [0]
    weights = dual.T[support].reshape(-1, *link.outputs)
    intercept = intercepts.reshape(link.outputs)
    return Fitted(
        KernelMachine(problem.preprocessing, features[support], weights, intercept, gamma, link)
    )


def fit_mlp(problem: Problem) -> Fitted:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    train, link = problem.split.train, problem.link
    if link.task == "continuous":
        # Under the default penalty the random starting weights survive as noise, and R2 is below 0.
        mlp = MLPRegressor(alpha=10, random_state=problem.seed)
    else:
        mlp = MLPClassifier(random_state=problem.seed)
    with warnings.catch_warnings():
        # The limit of 200 epochs is one of the defaults; the choices say when it was reached.
        warnings.simplefilter("ignore", ConvergenceWarning)
        mlp.fit(problem.features[train].astype(np.float32), link.standard(problem.labels[train]))
    (hidden, output), (bias, intercept) = mlp.coefs_, mlp.intercepts_
    last = output.reshape(-1, *link.outputs), intercept.reshape(link.outputs)
    predictor = Perceptron(problem.preprocessing, hidden, bias, *last, link)
    return Fitted(predictor, {"epochs": mlp.n_iter_})
