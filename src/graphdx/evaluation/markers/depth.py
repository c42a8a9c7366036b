"""Where one group was sequenced more deeply, every rare feature is found more often in it."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats, Ints, Matrix
from graphdx.core.target import Target

_BINS, _SAMPLES_PER_BIN = 10, 10
# Proportions are rounded when they are written, so only small multiples can be told to be whole.
_FEW_READS, _ROUNDED = 20, 0.05


def as_reads(values: Matrix) -> csr_array:
    """Counts as they are; other abundances in multiples of each sample's smallest."""
    reads = csr_array(values, dtype=float, copy=True)
    reads.eliminate_zeros()
    if (reads.data != np.rint(reads.data)).any():
        sizes = np.diff(reads.indptr)
        least = np.minimum.reduceat(reads.data, reads.indptr[:-1][sizes > 0])
        reads.data /= np.repeat(least, sizes[sizes > 0])
    return reads


def _levels(target: Target) -> Ints:
    if target.task != "continuous":
        return target.values
    count = np.clip(len(target.values) // _SAMPLES_PER_BIN, 2, _BINS)
    return np.searchsorted(np.quantile(target.values, np.arange(1, count) / count), target.values)


def _matched(depth: Floats, level: Ints) -> Floats:
    """The least depth that any group has at the quantile where a sample stands in its own."""
    grouped = pd.Series(depth).groupby(level)
    place = ((grouped.rank() - 0.5) / grouped.transform("size")).to_numpy()
    return np.min([np.quantile(each, place, method="hazen") for _, each in grouped], axis=0)


def thinned(reads: csr_array, target: Target, seed: int) -> csr_array:
    """With the same distribution of depths in every group, which loses fewer reads than rarefying.

    Abundances that are not counts in disguise get the same detection limits instead.
    """
    depth = np.maximum(reads.sum(axis=1), 1)
    kept = np.repeat(np.minimum(_matched(depth, _levels(target)) / depth, 1), np.diff(reads.indptr))
    few = reads.data[(reads.data > 1) & (reads.data < _FEW_READS)]
    whole = not len(few) or np.mean(np.abs(few - np.rint(few)) < _ROUNDED) > 0.9
    if whole and reads.data.max(initial=0) < np.iinfo(int).max:
        data = 1.0 * np.random.default_rng(seed).binomial(np.rint(reads.data).astype(int), kept)
    else:
        data = reads.data * (reads.data * kept >= 1)
    return csr_array((data, reads.indices, reads.indptr), shape=reads.shape)
