"""The stack's weights, learned from its members' predictions for validation samples.

A validation part may hold a dozen samples, and models are tuned on it. So the weights start
from a fixed prior, and move only as far as the evidence carries them.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from graphdx.core.arrays import Floats
from graphdx.core.link import Link

# Trees are the most dependable on abundances, and the regressions err least like them.
# The members of a group divide its share, so that many similar models cannot crowd out the rest.
_SHARES = {
    "extra_trees": 0.3,
    "forest": 0.2,
    "ranks": 0.25,
    "linear": 0.1,
    "additive": 0.1,
    "other": 0.05,
}
# Prior standard deviations of the log of the overall slope, and of a log weight.
_SLOPE_SD, _WEIGHT_SD = 0.7, 0.7
# And of the intercept, in log-odds or standard scores. The members of a regression are centred.
_INTERCEPT_SD, _OFFSET_SD = 0.5, 0.1
# Keeps a member that gives nearly one answer to everyone from being magnified.
_LEAST_SPREAD = 0.05
_LEAST_NOISE = 1e-3


def prior_shares(groups: Sequence[str]) -> Floats:
    """Each member's share, given its group."""
    sizes = Counter(groups)
    shares = np.array([_SHARES[group] / sizes[group] for group in groups])
    return shares / shares.sum()


def _posterior_mode(
    scores: Floats, encoded: Floats, prior: Floats, base: Floats, link: Link
) -> tuple[Floats, Floats]:
    """The departures from the prior are those of the intercepts, the slope and the weights."""
    slope, noise, intercept_sd = np.size(base), 1.0, _INTERCEPT_SD
    if link.task == "continuous":
        # The better the best member, the more a sample tells.
        noise = max(np.square(scores.T - encoded).mean(axis=1).min(), _LEAST_NOISE)
        intercept_sd = _OFFSET_SD
    precision = np.repeat([intercept_sd, _SLOPE_SD, _WEIGHT_SD], [slope, 1, len(prior)]) ** -2

    def unpack(departure: Floats) -> tuple[Floats, Floats]:
        weights = prior * np.exp(departure[slope] + departure[slope + 1 :])
        return weights, base + departure[:slope].reshape(link.outputs)

    def objective(departure: Floats) -> tuple[float, Floats]:
        weights, intercept = unpack(departure)
        loss, residual = link.loss(scores @ weights + intercept, encoded)
        pull = np.tensordot(residual, scores, residual.ndim) * weights
        gradient = np.hstack([residual.sum(axis=0), pull.sum(), pull]) / noise
        return loss / noise + precision @ departure**2 / 2, gradient + precision * departure

    return unpack(minimize(objective, np.zeros(len(precision)), jac=True, method="L-BFGS-B").x)


def learn(
    votes: Floats, labels: NDArray[Any], prior: Floats, training: NDArray[Any], link: Link
) -> tuple[Floats, Floats]:
    """The most probable weights and intercept, given (n, *outputs, members) predictions.

    They give log-odds, or a number in its own unit. `training` are the training samples' labels.
    """
    encoded = link.encode(labels)
    if link.task == "continuous":
        weights, offset = _posterior_mode(link.standard(votes), encoded, prior, np.zeros(()), link)
        return weights, link(offset) - link.centre * weights.sum()
    known = link.encode(training)
    if link.outputs:
        base = link.baseline(known)
        # A class's gain is the others' loss, and softmax counts both.
        prior = prior * (1 - 1 / len(base))
    else:
        base = np.log(known.mean() / (1 - known.mean()))
    centre, variance = votes.mean(axis=0), np.atleast_2d(votes.var(axis=0)).mean(axis=0)
    spread = np.maximum(np.sqrt(variance), _LEAST_SPREAD)
    weights, intercept = _posterior_mode((votes - centre) / spread, encoded, prior, base, link)
    return weights / spread, intercept - centre / spread @ weights
