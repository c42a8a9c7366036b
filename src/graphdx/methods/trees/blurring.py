"""Regression trees that single nobody out.

A fully grown tree has a leaf for each person, whose value is their outcome. That value links their
leaves across the trees, and the thresholds on the way to those leaves then give their profile.
"""

import numpy as np

from graphdx.core.arrays import Floats, Ints
from graphdx.methods.trees import LEAF
from graphdx.methods.trees.growing import Trees

FEWEST = 5
# In standard scores. From exact means, a parent's less one child's would give the other's.
_COARSE, _FINE = 2, 1 / 8


def _subjects_in_nodes(trees: Trees, features: Floats, weights: Ints, subject: Ints) -> Ints:
    rounded, counts = np.asarray(features, np.float32), np.zeros(len(trees.left), int)
    tree, row = np.nonzero(weights)
    nodes, repeated = trees.roots[tree], subject.max() + 1 < len(subject)
    while len(nodes):
        pairs = nodes * len(subject) + subject[row]
        once = np.unique(pairs) // len(subject) if repeated else nodes
        counts += np.bincount(once, minlength=len(counts))
        onward = (trees.left[nodes] != LEAF) & (counts[nodes] >= FEWEST)
        nodes, row = nodes[onward], row[onward]
        lower = rounded[row, trees.feature[nodes]] <= trees.threshold[nodes]
        nodes = np.where(lower, trees.left[nodes], trees.right[nodes])
    return counts


def _of_few(means: Floats, labels: Floats, subject: Ints, seed: int) -> Floats:
    """Rounded up or down at random, which the trees average out. No outlier stands out."""
    own = np.sort(np.bincount(subject, labels) / np.bincount(subject))
    place = min(FEWEST - 1, (len(own) - 1) // 2)
    steps = np.clip(means, own[place], own[-1 - place]) / _COARSE
    return (np.floor(steps + np.random.default_rng(seed).random(len(means)) - 0.5) + 0.5) * _COARSE


def blurred(
    trees: Trees, features: Floats, labels: Floats, weights: Ints, seed: int, subject: Ints
) -> Trees:
    """A node of fewer than FEWEST subjects becomes a leaf, with a coarse value. The arguments are
    those of `grow`, with labels in standard scores, and the samples' subjects, numbered from 0."""
    counts = _subjects_in_nodes(trees, features, weights, subject)
    inner, means = (trees.left != LEAF) & (counts >= FEWEST), np.rint(trees.means / _FINE) * _FINE
    means[counts < FEWEST] = _of_few(trees.means[counts < FEWEST], labels, subject, seed)
    kept, place = counts > 0, np.cumsum(counts > 0) - 1
    return Trees(
        place[trees.roots],
        np.where(inner, trees.feature, LEAF)[kept],
        np.where(inner, trees.threshold, 0)[kept],
        np.where(inner, place[trees.left], LEAF)[kept],
        np.where(inner, place[trees.right], LEAF)[kept],
        means[kept],
    )
