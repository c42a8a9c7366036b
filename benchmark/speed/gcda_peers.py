"""gCDA as a competent user would write it in NumPy and SciPy, with more genes than samples."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve, eigh
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats, Ints
from graphdx.methods.gcda.adjacency import target_precision
from graphdx.methods.gcda.linear import ALPHAS
from graphdx.methods.gcda.moments import scaled_moments
from graphdx.methods.gcda.quadratic import ALPHA_PAIRS
from graphdx.methods.gcda.rules import Hyperplanes, Parabolas
from graphdx.methods.gcda.tuning import Discriminant


def _woodbury(root: Floats, spread: Floats, start: Floats, alphas: Floats) -> Floats:
    """(alpha R'R + (1 - alpha) P^-1)^-1 shift for each alpha, from R, P R' and P shift."""
    start, alphas = start.astype(root.dtype), alphas.astype(root.dtype)
    gram, along = root @ spread, root @ start
    if len(alphas) == 1:
        gram.flat[:: len(gram) + 1] += (1 - alphas) / alphas.clip(1e-30)
        factor = cho_factor(gram.T, lower=True, overwrite_a=True, check_finite=False)
        inner = cho_solve(factor, along, check_finite=False)[:, None]
    else:
        values, vectors = eigh(gram.T, overwrite_a=True, check_finite=False, driver="evd")
        along = (along @ vectors)[:, None]
        inner = vectors @ (alphas * along / (1 - alphas + alphas * values[:, None]))
    return (start[:, None] - spread @ inner) / (1 - alphas)


class WoodburyLinear(Discriminant[Hyperplanes]):
    """Woodbury's identity leaves one n by n eigendecomposition for all alphas."""

    settings = ALPHAS

    def __init__(self, adjacency: csr_array) -> None:
        self.precision = target_precision(adjacency)

    def fit(self, X: Floats, labels: Ints, alphas: Floats, dtype: type = float) -> Hyperplanes:
        moments, precision = scaled_moments(X, labels, dtype), self.precision
        spread = precision.astype(dtype, copy=False) @ moments.root.T
        axes = _woodbury(moments.root, spread, precision @ moments.shifts[0], alphas)
        weights = axes * moments.gain[:, None]
        return Hyperplanes(
            weights, moments.prior_log_odds[1] - moments.means.mean(axis=0) @ weights
        )


class WoodburyQuadratic(Discriminant[Parabolas]):
    """Both targets are diagonal in one basis, where Woodbury's identity serves any pair."""

    settings = ALPHA_PAIRS

    def __init__(self, *adjacencies: csr_array) -> None:
        controls, cases = map(target_precision, adjacencies)
        ratios, vectors = eigh(cases.toarray(), controls.toarray())
        self.basis, self.targets = controls @ vectors, np.stack([ratios**0, 1 / ratios])

    def fit(self, X: Floats, labels: Ints, alphas: Floats, dtype: type = float) -> Parabolas:
        moments = scaled_moments(X, labels, dtype)
        share = (moments.sizes - 1) / (len(X) - 2)
        root = moments.root @ self.basis.astype(dtype, copy=False)
        shift = moments.shifts[0] @ self.basis

        def solve(rows: Floats, diagonal: Floats, blends: Floats) -> Floats:
            return _woodbury(rows, (rows / diagonal.astype(dtype)).T, shift / diagonal, blends)

        solved, equal = np.empty((len(shift), len(alphas))), alphas[:, 0] == alphas[:, 1]
        if equal.any():
            solved[:, equal] = solve(root, share @ self.targets, alphas[equal, 0])
        for place in np.flatnonzero(~equal):
            pair = alphas[place]
            rows = root * np.sqrt(pair, dtype=dtype)[labels, None]
            halves = solve(rows, share * (1 - pair) @ self.targets, np.array([0.5]))
            solved[:, place] = halves[:, 0] / 2
        from_samples = np.eye(2)[:, labels] @ (root @ solved) ** 2 / share[:, None]
        variances = alphas.T * from_samples + (1 - alphas.T) * (self.targets @ solved**2)
        weights = self.basis @ solved * moments.gain[:, None]
        return Parabolas(weights, moments.means @ weights, variances, moments.prior_log_odds[1])
