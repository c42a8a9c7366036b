"""Ridge regression on a step function of each feature: additive, but not linear."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np
from scipy.sparse.linalg import LinearOperator

from graphdx.core.arrays import Bools, Floats, Ints, Matrix
from graphdx.core.contributions import Contributions
from graphdx.core.link import LOG_ODDS, Link
from graphdx.core.preprocessing import Preprocessor
from graphdx.models.logistic import tuned_ridge
from graphdx.models.problem import Fitted, Problem

# Shares of a feature's training range. For a taxon, the first step is its presence.
_CUTS = np.array([0.001, 0.25, 0.5, 0.75])
_SAVED_BITS = 4


def steps_passed(features: Floats, cuts: Floats) -> Bools:
    return (features[:, None] > cuts).reshape(len(features), -1)


@dataclass(frozen=True, eq=False)
class Steps:
    preprocessing: Preprocessor
    cuts: Floats  # (steps, k)
    weights: Floats  # (steps * k, *outputs) the score added by passing each cut
    intercept: float | Floats
    link: Link = LOG_ODDS
    # (steps * k,) of the training samples that pass each cut
    share: Floats = field(default_factory=lambda: np.empty(0))

    def predict(self, values: Matrix) -> Floats:
        passed = steps_passed(self.preprocessing.apply(values), self.cuts)
        return self.link(passed @ self.weights + self.intercept)

    def contributions(self, values: Matrix) -> Contributions:
        passed = steps_passed(self.preprocessing.apply(values), self.cuts)
        # A file of format 1 has only the mean profile to compare with.
        usual = self.share if len(self.share) else (self.cuts < 0).ravel()
        weights = self.weights.reshape(*self.cuts.shape, -1)
        steps = (1.0 * passed - usual).reshape(-1, *self.cuts.shape)
        baseline = np.atleast_1d(usual @ self.weights + self.intercept)
        parts = np.einsum("mck,cko->mko", steps, weights)
        return Contributions(baseline, self.preprocessing.kept, parts).linked(self.link)


@dataclass(frozen=True, eq=False)
class StepDesign:
    """The centred and scaled steps. As numbers they are large, so only their products are made."""

    passed: Bools
    share: Floats | float = 0
    gain: Floats | float = 1

    def __getitem__(self, rows: Ints) -> LinearOperator:
        # Imported here, so that predicting does not wait for numba.
        from graphdx.methods.marks import column_sums, row_sums

        passed = self.passed[rows]

        def scores(weights: Floats) -> Floats:
            scaled = weights.ravel() * self.gain
            return row_sums(passed, scaled) - np.sum(self.share * scaled)

        def gradient(residual: Floats) -> Floats:
            sums = column_sums(passed, residual.ravel())
            return (sums - self.share * residual.sum()) * self.gain

        return LinearOperator(passed.shape, scores, gradient, dtype=float)


def step_weights(problem: Problem, weights: Floats, gain: Floats) -> Floats:
    """From those of a `StepDesign`. Each is a sum over the samples that pass its step, of one
    number a sample, so its last digits tell which they are. The fit that is saved drops them."""
    weights = (weights.T * gain).T
    if len(problem.split.test):
        return weights
    fraction, exponent = np.frexp(weights)
    return np.ldexp(np.rint(fraction * 2**_SAVED_BITS), exponent - _SAVED_BITS)


def fit_step_logistic(problem: Problem, penalty: float = 0) -> Fitted:
    # Cuts and scales come from the rows that tuning fits on, so the others judge them fairly.
    rows, _ = problem.split.tuning()
    link = problem.link
    known, encoded = problem.features[rows], link.encode(problem.labels[rows])
    cuts = known.min(axis=0) + np.outer(_CUTS, np.ptp(known, axis=0))
    passed = steps_passed(problem.features, cuts)
    share = passed[rows].mean(axis=0)
    spread = np.sqrt(share * (1 - share))
    spread[spread == 0] = np.inf
    # Scaling a step by its correlation with the label is an adaptive ridge: weak steps shrink more.
    covariance = np.atleast_2d((encoded - encoded.mean(axis=0)).T @ StepDesign(passed)[rows])
    strength = np.linalg.norm(covariance, axis=0) / spread
    gain = strength / (np.sqrt(np.mean(strength**2)) or 1) / spread
    design = StepDesign(passed, share, gain)
    weights, intercept, penalty = tuned_ridge(design, problem.labels, problem.split, link, penalty)
    weights = step_weights(problem, weights, gain)
    intercept = intercept - share @ weights
    predictor = Steps(problem.preprocessing, cuts, weights, intercept, link, share)
    return Fitted(
        predictor, {"penalty": penalty}, again=partial(fit_step_logistic, penalty=penalty)
    )
