"""Fully grown trees, by the algorithm of scikit-learn's random forest and extra trees."""

from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphdx.core.arrays import Floats, Ints
from graphdx.methods.trees.kernels import Scratch, Training, grow_trees

_CELLS_AT_ONCE, _SAMPLES_AT_ONCE = 2**16, 64


class Trees(NamedTuple):
    """The nodes of all trees, numbered in one sequence."""

    roots: Ints  # (trees,)
    feature: Ints  # (nodes,), as are the rest
    threshold: Floats  # a float32 value up to it goes left
    left: Ints  # LEAF where a node has no children
    right: Ints
    means: Floats  # of the label; (nodes, classes) shares, for more than two classes


def bootstrap(trees: int, units: int, rng: np.random.Generator) -> Ints:
    """(trees, units) how often each tree draws each unit."""
    drawn = rng.integers(units, size=(trees, units)) + units * np.arange(trees)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)


def _by_feature(features: Floats) -> Floats:
    """Transposed a few samples at a time, which stay in the cache."""
    values = np.empty(features.shape[::-1], np.float32)
    for first in range(0, len(features), _SAMPLES_AT_ONCE):
        rows = slice(first, first + _SAMPLES_AT_ONCE)
        values[:, rows] = features[rows].T
    return values


def _rank_codes(values: Floats) -> Ints:
    """Dense ranks from 0 along each row."""
    codes = np.zeros(values.shape, np.uint16 if values.shape[1] <= 2**16 else np.uint32)
    step = 1 + _CELLS_AT_ONCE // values.shape[1]
    for first in range(0, len(values), step):
        block = values[first : first + step]
        order = block.argsort(axis=1)
        order += block.shape[1] * np.arange(len(block))[:, None]
        ordered = block.take(order)
        ranks = (ordered[:, 1:] != ordered[:, :-1]).cumsum(axis=1, dtype=codes.dtype)
        codes[first : first + step].ravel()[order[:, 1:]] = ranks
    return codes


def _scratch(features: int, samples: int, width: int, seed: int) -> Scratch:
    return Scratch(
        rows=np.empty(samples, np.uint32),
        spans=np.empty((2 * samples, 2), np.int64),
        pool=np.arange(features),
        raised=np.empty((2, samples), np.uint32),
        by_code=np.zeros((samples, width)),
        bits=np.zeros(samples // 64 + 1, np.int64),
        words=np.zeros(samples // 64**2 + 1, np.int64),
        whole=np.empty(width),
        below=np.empty(width),
        state=np.random.SeedSequence(seed).generate_state(1, np.uint64),
    )


def grow(
    features: Floats,
    labels: NDArray[Any],
    weights: Ints,
    seed: int,
    classes: int = 0,
    extra: bool = False,
    tried: int = 0,
) -> Trees:
    """A tree for each row of `weights`, which is (trees, samples) whole numbers.

    Labels from 0 to below `classes` are split by entropy; with no classes, by squared error. Each
    node tries `tried` features, by default the root of their number: at their best threshold, or
    for `extra` trees at a random one (Geurts et al. 2006).
    """
    values = _by_feature(features)
    (columns, samples), outputs = values.shape, classes if classes > 2 else 1
    # The compiled code checks no index.
    if labels.shape != (samples,) or weights.shape[1:] != (samples,):
        raise ValueError("Features, labels and weights must have the same samples.")
    if not (np.isfinite(values).all() and np.isfinite(labels).all()):
        raise ValueError("Features and labels must be finite.")
    if classes and not np.isin(labels, np.arange(classes)).all():
        raise ValueError(f"Labels must be whole numbers from 0 to {classes - 1}.")
    if (weights < 0).any() or (weights % 1).any() or not weights.any(axis=1).all():
        raise ValueError("Weights must be counts, with at least one sample for each tree.")
    counts = np.arange(weights.sum(axis=1).max() + 1 if classes else 0)
    data = Training(
        values,
        np.empty((0, 0), np.uint16) if extra else _rank_codes(values),
        labels.astype(float),
        counts * np.log(np.maximum(counts, 1)),
        tried or isqrt(columns),
    )
    most, roots = 2 * np.count_nonzero(weights), np.zeros(len(weights) + 1, np.int64)
    feature, left, right = np.empty((3, most), np.int64)
    nodes: tuple[Any, ...] = feature, np.empty(most), left, right, np.empty((most, outputs))
    scratch = _scratch(columns, samples, 1 + outputs, seed)
    grow_trees(roots, np.ascontiguousarray(weights, float), data, scratch, nodes)
    feature, threshold, left, right, means = (each[: roots[-1]].copy() for each in nodes)
    return Trees(roots[:-1], feature, threshold, left, right, means if classes > 2 else means[:, 0])
