"""A grown forest as flat arrays. It predicts in NumPy: numba takes longer to start than that."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from graphdx.core.arrays import Floats, Ints, Matrix
from graphdx.core.contributions import Contributions
from graphdx.core.preprocessing import Preprocessor
from graphdx.methods.trees import LEAF

_SAMPLES_AT_ONCE = 64  # whose walks stay in the cache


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

    def _steps(self, features: Floats) -> Iterator[tuple[Ints, Ints, Ints]]:
        """A level at a time: the places in (m, trees) that move, from which nodes, and to which."""
        # The thresholds were placed between float32 values.
        rounded = np.asarray(features, np.float32)
        nodes = np.tile(self.roots, len(rounded))
        places = np.arange(len(nodes))
        while len(inner := np.flatnonzero(self.left[nodes] != LEAF)):
            places, nodes = places[inner], nodes[inner]
            values = rounded[places // len(self.roots), self.feature[nodes]]
            below = np.where(values <= self.threshold[nodes], self.left[nodes], self.right[nodes])
            yield places, nodes, below
            nodes = below

    def votes(self, features: Floats) -> Floats:
        """(m, k) preprocessed features to the (m, trees, *outputs) leaves that they reach."""
        leaves = np.tile(self.roots, (len(features), 1))
        for first in range(0, len(features), _SAMPLES_AT_ONCE):
            rows = slice(first, first + _SAMPLES_AT_ONCE)
            for places, _, below in self._steps(features[rows]):
                leaves[rows].ravel()[places] = below
        return self.case_share[leaves]

    def vote(self, features: Floats) -> Floats:
        return self.votes(features).mean(axis=1)

    def predict(self, values: Matrix) -> Floats:
        return self.vote(self.preprocessing.apply(values))

    def contributions(self, values: Matrix) -> Contributions:
        """Each step down a tree changes the mean of the training samples that are left, and is
        credited to the feature that decided it (Saabas 2014)."""
        features = self.preprocessing.apply(values)
        means = self.case_share.reshape(len(self.left), -1)
        parts = np.zeros((*features.shape, means.shape[1]))
        for places, nodes, below in self._steps(features):
            credited = places // len(self.roots), self.feature[nodes]
            np.add.at(parts, credited, means[below] - means[nodes])
        baseline = means[self.roots].mean(axis=0)
        return Contributions(baseline, self.preprocessing.kept, parts / len(self.roots))
