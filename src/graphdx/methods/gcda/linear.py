"""Linear gCDA: Fisher's rule under Sigma = alpha S + (1 - alpha) (L + I)^-1."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Bools, Floats, Ints
from graphdx.methods.gcda.adjacency import target_precision
from graphdx.methods.gcda.moments import scaled_moments
from graphdx.methods.gcda.rules import Hyperplanes
from graphdx.methods.gcda.shrinkage import Precision, solve_shrunken, solve_unshrunken
from graphdx.methods.gcda.tuning import Discriminant
from graphdx.methods.gcda.wide import WideFolds

# Finer near 0: with many more features than samples, a little of S outweighs the target.
ALPHAS = (
    np.array(
        [0, 1, 2, 5, 10, 20, 30, 50, 100, 150, 200, 300, 400, 500, 600, 700, 800, 900, 950, 990]
    )
    / 1000
)


class LinearGCDA(Discriminant[Hyperplanes]):
    settings = ALPHAS

    def __init__(self, adjacency: csr_array) -> None:
        self.precision = Precision(target_precision(adjacency))

    def fit(self, X: Floats, labels: Ints, alphas: Floats, dtype: type = float) -> Hyperplanes:
        """The log-odds under each of `alphas`, which are all below 1 or else just 1."""
        moments = scaled_moments(X, labels, dtype)
        axes = [self._solve(moments.root, shift, alphas) for shift in moments.shifts]
        weights = [np.zeros_like(axes[0]), *(axis * moments.gain[:, None] for axis in axes)]
        classes = zip(moments.prior_log_odds, moments.means, weights, strict=True)
        offsets = [prior - (moments.means[0] + mean) @ axis / 2 for prior, mean, axis in classes]
        return Hyperplanes.of_classes(weights, offsets)

    def in_folds(self, X: Floats, labels: Ints, dtype: type) -> Callable[[Bools], Floats]:
        refitted = super().in_folds(X, labels, dtype)
        if X.shape[1] < 3 * len(X) or dtype is not float:
            return refitted
        wide = WideFolds(X, labels, self.precision.matrix)

        def decide(kept: Bools) -> Floats:
            scores = wide.decide(kept, self.settings)
            return refitted(kept) if scores is None else scores

        return decide

    def _solve(self, root: Floats, shift: Floats, alphas: Floats) -> Floats:
        if alphas[0] == 1:
            return solve_unshrunken(root, shift)
        return solve_shrunken(root, shift, alphas, self.precision)
