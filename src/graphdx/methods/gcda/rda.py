"""Shrunken-centroid regularised discriminant analysis (Guo, Hastie and Tibshirani 2007)."""

from itertools import product

import numpy as np

from graphdx.core.arrays import Floats, Ints
from graphdx.methods.gcda.linear import ALPHAS
from graphdx.methods.gcda.moments import class_residuals
from graphdx.methods.gcda.rules import Hyperplanes
from graphdx.methods.gcda.shrinkage import solve_shrunken
from graphdx.methods.gcda.tuning import Discriminant

# The threshold is a share of the largest coefficient, whose size changes greatly with alpha.
THRESHOLDS = (0, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8)


class RDA(Discriminant[Hyperplanes]):
    settings = np.array(list(product(ALPHAS, THRESHOLDS)))

    def fit(self, X: Floats, labels: Ints, settings: Floats, dtype: type = float) -> Hyperplanes:
        """The log-odds under each row (alpha, threshold) of `settings`."""
        alpha, threshold = settings.T
        sizes, means, residuals = class_residuals(X, labels)
        priors, root = sizes / len(X), np.divide(residuals, len(X) ** 0.5, dtype=dtype)
        alphas, place = np.unique(alpha, return_inverse=True)
        axes = [solve_shrunken(root, mean - means[0], alphas).T for mean in means[1:]]

        # About the overall mean, each class's mean is a sum of the differences from the first.
        mixing = (len(X) * np.eye(len(sizes)) - sizes)[:, 1:] / len(X)
        unshrunken = np.tensordot(mixing.astype(dtype), axes, 1)
        delta = threshold.astype(dtype) * np.abs(unshrunken).max(axis=(0, 2))[place]
        centroids = unshrunken.take(place, axis=1)  # (classes, settings, p)
        centroids -= centroids.clip(-delta[:, None], delta[:, None])
        from_samples = np.square(centroids @ root.T).sum(axis=2)
        lengths = alpha * from_samples + (1 - alpha) * np.vecdot(centroids, centroids)
        offsets = np.log(priors)[:, None] - lengths / 2
        rule = Hyperplanes.of_classes(list(centroids.mT), list(offsets))
        return Hyperplanes(
            rule.weights, rule.intercepts - np.tensordot(priors @ means, rule.weights, 1)
        )
