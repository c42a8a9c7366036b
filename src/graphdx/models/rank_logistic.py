"""Ridge regression on each feature's place among its quantiles, with nothing to tune.

Two samples differ in as many steps as their ranks lie apart, so this is a kernel machine on the
Manhattan distance between ranks. Written out as steps, it needs no training sample to predict.
"""

import numpy as np

from graphdx.core.arrays import Floats
from graphdx.core.preprocessing import Preprocessor, SideBySide, table_weights
from graphdx.models.logistic import tuned_ridge
from graphdx.models.problem import Fitted, Problem
from graphdx.models.step_logistic import StepDesign, Steps, step_weights, steps_passed

STEPS = 8
# A step with fewer samples on one side would describe those very people.
FEWEST = 3
# Of a sample's score, before any label is seen: in log-odds, and in standard scores of a number.
_PRIOR_VARIANCE, _PRIOR_VARIANCE_OF_NUMBERS = 3.0, 1.0
_MARGIN = 1e-6  # so that rounding cannot lift a tied value over its cut


def _cuts(known: Floats) -> Floats:
    """(STEPS, k) each midway between two values. For a rare taxon, all are its presence."""
    ordered = np.sort(known, axis=0)
    below = ((np.arange(STEPS) + 0.5) / STEPS * (len(known) - 1)).astype(int)
    cuts = (ordered[below] + ordered[np.minimum(below + 1, len(known) - 1)]) / 2
    return cuts + _MARGIN


def _table_gains(preprocessing: Preprocessor) -> Floats | float:
    """Ranks have lost the scaling by which each table weighs the same."""
    if not isinstance(preprocessing, SideBySide):
        return 1
    widths = [len(part.kept) for part in preprocessing.parts]
    return np.tile(np.repeat(table_weights(preprocessing.parts), widths), STEPS)


def fit_rank_logistic(problem: Problem) -> Fitted:
    train, link = problem.split.train, problem.link
    cuts = _cuts(problem.features[train])
    passed = steps_passed(problem.features, cuts)
    count = passed[train].sum(axis=0)
    share, used = count / len(train), np.minimum(count, len(train) - count) >= FEWEST
    variance = np.where(used, share * (1 - share), 1)
    # Halfway to unit variance, so that a rare taxon counts, but for less than a common one.
    gain = used * variance**-0.25 * _table_gains(problem.preprocessing)
    prior = _PRIOR_VARIANCE_OF_NUMBERS if link.task == "continuous" else _PRIOR_VARIANCE
    penalty = float(variance @ gain**2 or 1) / prior
    design = StepDesign(passed, share, gain)
    weights, intercept, _ = tuned_ridge(design, problem.labels, problem.split, link, penalty)
    weights = step_weights(problem, weights, gain)
    cuts[~used.reshape(cuts.shape)], share[~used] = np.inf, 0
    return Fitted(
        Steps(problem.preprocessing, cuts, weights, intercept - share @ weights, link, share)
    )
