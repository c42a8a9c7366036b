"""The support vector machine's dual, by libsvm's algorithm (Fan, Chen and Lin 2005).

    maximise  y'b - b'K b / 2  with  sum(b) = 0  and each  y_i b_i  between 0 and its cost

Unlike libsvm, this resumes from the solution at the last cost, shares one kernel among all folds,
and runs in vector instructions.
"""

from typing import Any

import numpy as np
from numba import njit

from graphdx.core.arrays import Bools, Floats

_NONE = -(2**63)
_PLACES = 2**18 - 1  # a kernel of more samples would not fit in memory
_LEAST_CURVATURE = 1e-12
_MOST_STEPS = 10_000_000


@njit(inline="always")
def _key(value: float, place: int) -> Any:
    """Orders as `value` does, and ends in `place`: numba vectorises only an integer's maximum."""
    bits = np.float64(value).view(np.int64)
    return (bits ^ ((bits >> 63) & ~_NONE)) & ~_PLACES | place


@njit(cache=True, fastmath={"contract"}, error_model="numpy")
def _optimise(
    kernel: Floats, low: Floats, high: Floats, dual: Floats, slope: Floats, tolerance: float
) -> float:
    """Move pairs of `dual`, and its gradient `slope`, to the optimum. Gives the intercept."""
    size, diagonal = len(dual), np.diag(kernel).astype(np.float64)
    for _ in range(_MOST_STEPS):
        rising = falling = partner = _NONE
        for t in range(size):
            up, down = _key(slope[t], t), _key(-slope[t], t)
            rising = max(rising, up if dual[t] < high[t] else _NONE)
            falling = max(falling, down if dual[t] > low[t] else _NONE)
        i = rising & _PLACES
        most, least, own = slope[i], slope[falling & _PLACES], diagonal[i]
        if not most - least >= tolerance:
            break
        for t in range(size):
            gap = most - slope[t]
            gain = gap * abs(gap) / max(own + diagonal[t] - 2 * kernel[i, t], _LEAST_CURVATURE)
            key = _key(gain, t)
            partner = max(partner, key if dual[t] > low[t] else _NONE)
        j = partner & _PLACES
        curvature = max(own + diagonal[j] - 2 * kernel[i, j], _LEAST_CURVATURE)
        room_i, room_j = high[i] - dual[i], dual[j] - low[j]
        step = min((most - slope[j]) / curvature, room_i, room_j)
        dual[i] = high[i] if step == room_i else dual[i] + step
        dual[j] = low[j] if step == room_j else dual[j] - step
        for t in range(size):
            slope[t] -= step * (np.float64(kernel[i, t]) - kernel[j, t])

    total, free = 0.0, 0
    for t in range(size):
        if low[t] < dual[t] < high[t]:
            total, free = total + slope[t], free + 1
    return total / free if free else (most + least) / 2


def svm_path(
    kernel: Floats, is_case: Bools, kept: Bools, costs: Floats, tolerance: float = 1e-3
) -> tuple[Floats, Floats]:
    """The (n, costs) coefficients of the kernel, 0 for rows not `kept`, and the intercepts."""
    signs = np.where(is_case, 1.0, -1.0)
    duals, intercepts = np.zeros((len(signs), len(costs))), np.zeros(len(costs))
    if len(classes := np.unique(signs[kept])) == 1:
        return duals, intercepts + classes
    low, high = np.minimum(signs, 0) * kept, np.maximum(signs, 0) * kept
    dual, slope, last = np.zeros(len(signs)), signs.copy(), 0.0
    for place in np.argsort(costs):
        cost = costs[place]
        if last:
            # Start from the best multiple of the last solution that the new bounds allow.
            linear, square = signs @ dual, (signs - slope) @ dual
            bounded = linear * last >= square * cost
            factor = cost / last if bounded else linear / square
            dual = dual / last * cost if bounded else dual * factor
            slope = signs - factor * (signs - slope)
        intercepts[place] = _optimise(kernel, low * cost, high * cost, dual, slope, tolerance)
        duals[:, place], last = dual, cost
    return duals, intercepts
