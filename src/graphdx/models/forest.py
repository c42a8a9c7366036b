"""Syama et al.'s random forest, kept as flat arrays."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from graphdx.core.arrays import Floats, Ints, Matrix
from graphdx.core.contributions import Contributions
from graphdx.core.preprocessing import Preprocessor
from graphdx.methods.trees.growing import bootstrap, grow
from graphdx.methods.trees.kernels import LEAF
from graphdx.models.problem import Fitted, Problem

TREES = 200
# Sums of labels on it are exact, so equal splits tie whatever the outcome's unit.
_GRID = 2.0**-24


# Checked, since the arrays may come from a file.
@njit(cache=True, boundscheck=True)
def leaf_below(
    node: int, sample: Floats, feature: Ints, threshold: Floats, left: Ints, right: Ints
) -> int:
    while left[node] != LEAF:
        node = left[node] if sample[feature[node]] <= threshold[node] else right[node]
    return node


@njit(cache=True)
def _leaves(
    features: Floats, roots: Ints, feature: Ints, threshold: Floats, left: Ints, right: Ints
) -> Ints:
    leaves = np.empty((len(features), len(roots)), dtype=np.int64)
    for tree, root in enumerate(roots):
        for row, sample in enumerate(features):
            leaves[row, tree] = leaf_below(root, sample, feature, threshold, left, right)
    return leaves


@dataclass(frozen=True, eq=False)
class Forest:
    """The nodes of all trees, numbered in one sequence."""

    preprocessing: Preprocessor
    roots: Ints  # (trees,)
    feature: Ints  # (nodes,), as are the rest
    threshold: Floats
    left: Ints  # LEAF where a node has no children
    right: Ints
    # (nodes, *outputs) over the training samples that reach a node: the share of cases or of each
    # class, or the mean outcome
    case_share: Floats

    def votes(self, features: Floats) -> Floats:
        """(m, k) preprocessed features to the (m, trees, *outputs) leaves that they reach."""
        # The thresholds were placed between float32 values.
        rounded = np.ascontiguousarray(features, dtype=np.float32)
        leaves = _leaves(rounded, self.roots, self.feature, self.threshold, self.left, self.right)
        return self.case_share[leaves]

    def vote(self, features: Floats) -> Floats:
        return self.votes(features).mean(axis=1)

    def predict(self, values: Matrix) -> Floats:
        return self.vote(self.preprocessing.apply(values))

    def contributions(self, values: Matrix) -> Contributions:
        """Each step down a tree changes the mean of the training samples that are left, and is
        credited to the feature that decided it (Saabas 2014)."""
        features = self.preprocessing.apply(values).astype(np.float32)
        means = self.case_share.reshape(len(self.left), -1)
        parts = np.zeros((*features.shape, means.shape[1]))
        rows = np.repeat(np.arange(len(features)), len(self.roots))
        nodes = np.tile(self.roots, len(features))
        while (inner := self.left[nodes] != LEAF).any():
            rows, nodes = rows[inner], nodes[inner]
            goes_left = features[rows, self.feature[nodes]] <= self.threshold[nodes]
            below = np.where(goes_left, self.left[nodes], self.right[nodes])
            np.add.at(parts, (rows, self.feature[nodes]), means[below] - means[nodes])
            nodes = below
        baseline = means[self.roots].mean(axis=0)
        return Contributions(baseline, self.preprocessing.kept, parts / len(self.roots))


def grow_forest(problem: Problem, rows: Ints, weights: Ints, extra: bool = False) -> Forest:
    """On these samples, with a tree for each row of the (trees, rows) counts in `weights`."""
    link = problem.link
    classes = 0 if link.task == "continuous" else len(problem.target.classes)
    labels = np.rint(link.standard(problem.labels[rows]) / _GRID) * _GRID
    trees = grow(problem.features[rows], labels, weights, problem.seed, classes, extra)
    return Forest(problem.preprocessing, *trees._replace(means=link.restore(trees.means)))


def fit_random_forest(problem: Problem) -> Fitted:
    train, rng = problem.split.train, np.random.default_rng(problem.seed)
    return Fitted(grow_forest(problem, train, bootstrap(TREES, len(train), rng)))
