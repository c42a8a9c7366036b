"""The MD-graph: each sample joined to its tau nearest, without direction.

The paper gives a node neighbours within a threshold (edge construction), and raises the threshold
until the node has tau of them (edge refinement). Since nearer samples always come first, the two
steps end at the tau nearest. A graph is therefore stored as each node's *reach*: the place, in its
ranking of all samples, of the last one that it picks.
"""

from collections.abc import Sequence

import numpy as np

from graphdx.core.arrays import Bools, Ints

# A cohort whose smaller class is under this share counts as imbalanced.
_BALANCED_SHARE = 0.4
_BAND = 256  # rows transposed at a time, which stay in the cache


def neighbour_counts(perc_val: float, nodes: int, labels: Ints | None = None) -> Ints:
    """tau: `perc_val` percent of the nodes (Eq. 1), rounded down but at least one.

    Given the `labels` of an imbalanced cohort, it is a share of each node's own class (Eqs. 2
    and 3), which writes the label into the node's degree.
    """
    peers = np.asarray(nodes)
    if labels is not None and np.bincount(labels, minlength=2).min() < _BALANCED_SHARE * nodes:
        peers = np.bincount(labels)[labels]
    return np.clip((perc_val * peers // 100).astype(int), 1, nodes - 1)


def reach(ranks: Ints, core: Ints, counts: Sequence[Ints]) -> Ints:
    """(len(counts), rows) how far down its ranking each row finds tau of the `core` samples."""
    places = np.sort(ranks.take(core, axis=1), axis=1)
    return np.stack([places[np.arange(len(places)), tau - 1] for tau in counts])


def picks(ranks: Ints, reaches: Ints, core: Ints) -> Bools:
    """(rows, len(core)) the core samples that each row picks."""
    return ranks.take(core, axis=1) <= reaches[:, None]


def _link_both_ways(picked: Bools) -> None:
    for first in range(0, len(picked), _BAND):
        band = slice(first, first + _BAND)
        picked[:, band] |= picked[band].T


def adjacency(ranks: Ints, reaches: Ints, core: Ints, outside: Ints) -> Bools:
    """(len(core) + len(outside), len(core)) the core nodes that each node reads from.

    Edges within the core run both ways. A node outside reads, and is never read.
    """
    nodes = np.concatenate([core, outside])
    linked = picks(ranks[nodes], reaches[nodes], core)
    _link_both_ways(linked[: len(core)])
    return linked


def md_graph(ranks: Ints, counts: Ints) -> Bools:
    """(n, n) the adjacency when every sample is in the core, so that a reach is tau - 1."""
    picked = ranks < counts.astype(ranks.dtype)[..., None]
    _link_both_ways(picked)
    return picked
