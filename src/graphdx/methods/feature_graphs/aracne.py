"""ARACNE (Margolin et al. 2006) on Spearman's correlation, as R's minet runs it by default."""

import numpy as np
from numba import njit

from graphdx.core.arrays import Floats, Ints


@njit(cache=True)
def _partners(strength: Floats, i: int, weakest_first: Ints) -> Ints:
    """The later features whose pair with feature i is the strictly weakest of no triple.

    Its strongest partners, tried first, rule out most, so the cost is far below p squared.
    """
    direct = strength[i]
    left = weakest_first[(weakest_first > i) & (direct[weakest_first] > 0)]
    for k in weakest_first[::-1]:
        if len(left) == 0 or direct[k] <= direct[left[0]]:
            break
        count = 0
        for j in left:
            left[count] = j
            count += min(direct[k], strength[k, j]) <= direct[j]
        left = left[:count]
    return np.sort(left)


@njit(cache=True)
def _replace_by_ranks(features: Floats, orders: Ints) -> None:
    """Twice the centred mid-ranks within each row: whole numbers, so equal products tie."""
    for row, order in zip(features, orders):  # noqa: B905
        start = 0
        for end in range(1, len(row) + 1):
            if end == len(row) or row[order[end]] != row[order[start]]:
                for place in range(start, end):
                    row[order[place]] = start + end - len(row)
                start = end


def aracne(values: Floats) -> Ints:
    """(n, p) values to the edges that the data-processing inequality leaves."""
    ranks = np.array(values.T, dtype=float, order="C")
    _replace_by_ranks(ranks, ranks.argsort())
    strength = ranks @ ranks.T
    squares = np.maximum(strength.diagonal(), 1)  # a constant feature has none
    # Mutual information, -log(1 - rho^2) / 2, orders the pairs as rho^2 does.
    strength **= 2
    for row, square in zip(strength, squares, strict=True):
        row /= square * squares
    np.fill_diagonal(strength, 0)
    partners = [_partners(strength, i, row.argsort()) for i, row in enumerate(strength)]
    firsts = np.repeat(np.arange(len(partners)), list(map(len, partners)))
    return np.column_stack([firsts, np.concatenate(partners)])
