"""How much of an answer should come from the public score, given a cohort's own samples."""

import numpy as np
from scipy.special import expit, logsumexp

from graphdx.core.arrays import Floats, Ints

# Log-odds per SD of a score: 0.5 is an AUC of 0.64, and 1.2 one of 0.8.
_SLOPES = np.linspace(0, 3.6, 19)
# The prior mean and SD of the own score's slope, and the SD of the public one's.
_OWN, _PUBLIC_SD = (0.6, 1), 0.6
# The better the public studies carry over to one another, in SDs, the likelier it is that they
# carry over to this cohort, and the steeper their slope. Otherwise that is 0.
_CARRIED_OVER, _CHANCE, _PUBLIC_MEAN = (0, 1.2), (0.1, 0.7), (0, 0.96)
# With a smaller posterior chance, nothing is borrowed.
_LEAST_CHANCE = 0.25


def _standard(scores: Floats, weights: Floats) -> Floats:
    centred = scores - np.average(scores, weights=weights)
    return centred / (np.sqrt(np.average(centred**2, weights=weights)) or 1)


def _log_prior(mean: float, spread: float) -> Floats:
    logs = -np.square((_SLOPES - mean) / spread) / 2
    return logs - logsumexp(logs)


def public_share(
    own: Floats, public: Floats, labels: Ints, weights: Floats, carried_over: float
) -> float:
    """From 0 to 1, by Bayesian logistic regression on two held-out scores. Neither slope can be
    negative, so a public score that points the wrong way is dropped, and not turned round."""
    own, public = _standard(own, weights), _standard(public, weights)
    cases = np.average(labels, weights=weights)
    if not 0 < cases < 1 or (weights * public) @ labels <= 0:
        return 0.0
    scores = _SLOPES[:, None, None] * own + _SLOPES[:, None] * public  # (own, public, n)
    intercept = np.full((len(_SLOPES), len(_SLOPES), 1), np.log(cases / (1 - cases)))
    for _ in range(2):  # Newton's steps
        fitted = expit(scores + intercept)
        intercept += ((labels - fitted) @ weights / ((fitted * (1 - fitted)) @ weights + 1))[
            ..., None
        ]
    signed = (1 - 2 * labels) * (scores + intercept)
    logs = _log_prior(*_OWN)[:, None] - np.logaddexp(0, signed) @ weights
    likelihood = np.exp(logs - logs.max())
    chance, mean = (
        np.interp(carried_over, _CARRIED_OVER, ends) for ends in (_CHANCE, _PUBLIC_MEAN)
    )
    without = likelihood[:, 0] * (1 - chance)
    with_it = likelihood * np.exp(_log_prior(mean, _PUBLIC_SD)) * chance
    if with_it.sum() < _LEAST_CHANCE * (with_it.sum() + without.sum()):
        return 0.0
    own_slope = (without + with_it.sum(axis=1)) @ _SLOPES
    public_slope = with_it.sum(axis=0) @ _SLOPES
    return float(public_slope / (own_slope + public_slope))
