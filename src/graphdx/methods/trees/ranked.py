"""Extra trees whose random thresholds are uniform in a feature's ranks, not in its values."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphdx.core.arrays import Floats, Ints
from graphdx.methods.trees import LEAF
from graphdx.methods.trees.growing import Trees, grow


def _doubled_mid_ranks(ordered: Floats) -> Ints:
    """Of rows that are sorted: the first plus the last place of each run of equal values."""
    places = np.arange(ordered.shape[1], dtype=np.int32)
    edges = np.ones((len(ordered), len(places) + 1), bool)
    edges[:, 1:-1] = ordered[:, 1:] != ordered[:, :-1]
    first = np.maximum.accumulate(edges[:, :-1] * places, axis=1)
    from_end = np.maximum.accumulate(edges[:, :0:-1] * places, axis=1)[:, ::-1]
    return first + places[-1] - from_end


def grow_on_ranks(
    features: Floats, labels: NDArray[Any], weights: Ints, seed: int, classes: int = 0
) -> Trees:
    """As `grow`. The thresholds are interpolated back to values, so no ranks need be kept."""
    ordered = np.array(features.T, np.float32, order="C")
    order = ordered.argsort(axis=1)
    ordered.sort(axis=1)
    rising, ranks = _doubled_mid_ranks(ordered), np.empty_like(ordered)
    np.put_along_axis(ranks, order, rising, axis=1)
    del order
    trees = grow(ranks.T, labels, weights, seed, classes, extra=True)
    # With these offsets the ranks rise from one feature to the next, and one search serves all.
    offsets, inner = 2 * len(features) * np.arange(len(ordered)), trees.left != LEAF
    drawn = trees.threshold[inner]
    sought = offsets[trees.feature[inner]] + drawn.astype(int)
    above = np.searchsorted((rising + offsets[:, None]).ravel(), sought, side="right")
    (low, high), (first, second) = (each.take([above - 1, above]) for each in (ordered, rising))
    # Not midway: from all of a feature's midpoints, its values could be worked out.
    trees.threshold[inner] = low + (drawn - first) / (second - first) * (high.astype(float) - low)
    return trees
