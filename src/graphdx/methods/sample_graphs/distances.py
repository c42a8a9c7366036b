"""Distances between samples, and each sample's ranking of the others."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats, Ints, Matrix, dense
from graphdx.core.errors import InputError

# Rows measured and ranked at a time: few, so that little of the symmetric half is done twice.
_ROWS = 256


def _squared_lengths(samples: Matrix) -> Floats:
    if isinstance(samples, csr_array):
        return samples.power(2).sum(axis=1)
    return np.einsum("ij,ij->i", samples, samples)


def squared_distances(rows: Matrix, columns: Matrix) -> Floats:
    squared = dense(rows @ columns.T)
    squared *= -2
    squared += _squared_lengths(rows)[:, None]
    squared += _squared_lengths(columns)
    return np.maximum(squared, 0, out=squared)


def _euclidean(rows: Matrix, columns: Matrix) -> Floats:
    squared = squared_distances(rows, columns)
    return np.sqrt(squared, out=squared)


def _cosine(rows: Matrix, columns: Matrix) -> Floats:
    similarity = dense(rows @ columns.T)
    for side, samples in ((similarity.T, rows), (similarity, columns)):
        norms = np.sqrt(_squared_lengths(samples))
        side /= np.where(norms > 0, norms, 1)
    return np.maximum(np.subtract(1, similarity, out=similarity), 0, out=similarity)


def _manhattan(rows: Matrix, columns: Matrix) -> Floats:
    # Deferred: numba is slow to import, and the other distances do without it.
    from graphdx.methods.sample_graphs.manhattan import manhattan, sparse_manhattan

    if isinstance(rows, csr_array):
        return sparse_manhattan(rows, columns)
    return manhattan(np.ascontiguousarray(rows), np.ascontiguousarray(columns))


DISTANCES: dict[str, Callable[[Matrix, Matrix], Floats]] = {
    "euclidean": _euclidean,
    "manhattan": _manhattan,
    "cosine": _cosine,
}


def distances(rows: Matrix, columns: Matrix, distance: str) -> Floats:
    """(m, p) and (n, p) to (m, n), rounded to float32 so that equal distances do tie."""
    if distance not in DISTANCES:
        raise InputError(f"Unknown distance {distance!r}. Choose from: {', '.join(DISTANCES)}.")
    if isinstance(rows, csr_array) or isinstance(columns, csr_array):
        rows, columns = csr_array(rows), csr_array(columns)
    return DISTANCES[distance](rows, columns).astype(np.float32)


def _among(samples: Matrix, distance: str) -> Iterator[Floats]:
    """The samples' distances, a band of rows at a time. Each is infinitely far from itself."""
    between = np.empty((samples.shape[0],) * 2, dtype=np.float32)
    for first in range(0, len(between), _ROWS):
        band = slice(first, first + _ROWS)
        found = distances(samples[band], samples[first:], distance)
        np.fill_diagonal(found, np.inf)
        between[first:, band], between[band, first:] = found.T, found
        yield between[band]


def _rank(between: Floats, by_name: Ints) -> Ints:
    # Non-negative floats order as their bits do, so one integer sort also settles the ties.
    keys = between.view(np.uint32).astype(np.uint64)
    keys <<= np.uint64(32)
    keys |= np.argsort(by_name).astype(np.uint64)
    keys.sort(axis=1)
    ranks = np.empty(keys.shape, dtype=np.min_scalar_type(len(by_name)))
    places = np.arange(len(by_name), dtype=ranks.dtype)
    for row, order in zip(ranks, by_name[keys.astype(np.uint32)], strict=True):
        row[order] = places
    return ranks


def neighbour_ranks(
    samples: Matrix, distance: str, names: NDArray[Any], newcomers: Matrix | None = None
) -> Ints:
    """Entry (i, j) is the place of sample j among those nearest to i, counted from 0.

    The rows are the `newcomers` if given, else the samples, each of which ranks itself last.
    Ties go to the name that sorts first, so the order of the rows does not matter.
    """
    if newcomers is None:
        bands = _among(samples, distance)
    else:
        firsts = range(0, newcomers.shape[0], _ROWS)
        bands = (distances(newcomers[at : at + _ROWS], samples, distance) for at in firsts)
    by_name = np.argsort(names, kind="stable")
    return np.concatenate([_rank(band, by_name) for band in bands])
