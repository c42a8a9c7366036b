"""Products with a matrix of yes and no, which as numbers would be eight times as much to read."""

import numpy as np
from numba import njit

from graphdx.core.arrays import Bools, Floats


@njit(cache=True, fastmath={"reassoc", "nsz"})
def row_sums(marks: Bools, weights: Floats) -> Floats:
    """marks @ weights."""
    sums = np.empty(len(marks))
    for i, row in enumerate(marks):
        total = 0.0
        for j in range(len(row)):
            total += weights[j] * row[j]
        sums[i] = total
    return sums


@njit(cache=True)
def column_sums(marks: Bools, weights: Floats) -> Floats:
    """weights @ marks."""
    sums = np.zeros(marks.shape[1])
    for i, row in enumerate(marks):
        weight = weights[i]
        for j in range(len(row)):
            sums[j] += weight * row[j]
    return sums
