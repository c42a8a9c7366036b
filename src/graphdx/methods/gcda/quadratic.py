"""Quadratic gCDA: a graph and an alpha per class, one Fisher axis, and two variances on it."""

from functools import lru_cache

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats, Ints
from graphdx.methods.gcda.adjacency import target_precision
from graphdx.methods.gcda.linear import ALPHAS
from graphdx.methods.gcda.moments import scaled_moments
from graphdx.methods.gcda.rules import Parabolas
from graphdx.methods.gcda.shrinkage import (
    solve_definite,
    solve_shrunken,
    solve_unshrunken,
    too_rough,
)
from graphdx.methods.gcda.tuning import Discriminant

# Equal alphas share one factorisation, while each unequal pair needs its own.
_UNEQUAL = [(0.01, 0.3), (0.3, 0.01), (0.3, 0.9), (0.9, 0.3)]
ALPHA_PAIRS = np.array([*zip(ALPHAS, ALPHAS, strict=True), *_UNEQUAL])


class _GraphPair:
    """Two target precisions, as a cache key that compares their content."""

    def __init__(self, *adjacencies: csr_array) -> None:
        self.precisions = [target_precision(adjacency) for adjacency in adjacencies]
        self.content = tuple(
            part.tobytes() for P in self.precisions for part in (P.indptr, P.indices, P.data)
        )

    def __hash__(self) -> int:
        return hash(self.content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _GraphPair) and self.content == other.content


@lru_cache(maxsize=1)
def _diagonalise(pair: _GraphPair) -> tuple[Floats, Floats]:
    """A (p, p) basis V in which both targets are diagonal, and the (2, p) diagonals of V'T V."""
    controls, cases = pair.precisions
    ratios, vectors = eigh(cases.toarray(), controls.toarray(), check_finite=False)
    return controls @ vectors, np.stack([np.ones_like(ratios), 1 / ratios])


class QuadraticGCDA(Discriminant[Parabolas]):
    settings = ALPHA_PAIRS

    def __init__(self, controls: csr_array, cases: csr_array) -> None:
        basis, self.targets = _diagonalise(_GraphPair(controls, cases))
        self.bases: dict[type, Floats] = {float: basis}  # by precision, for all folds

    def fit(self, X: Floats, labels: Ints, alphas: Floats, dtype: type = float) -> Parabolas:
        """The log-odds under each row of `alphas`: the alpha of controls and that of cases."""
        moments = scaled_moments(X, labels, dtype)
        (shift,) = moments.shifts
        share = (moments.sizes - 1) / (len(X) - 2)
        if (alphas == 1).all():
            axes = solve_unshrunken(moments.root, shift)
            projected, from_targets = moments.root @ axes, np.zeros((2, 1))
        else:
            if dtype not in self.bases:
                self.bases[dtype] = self.bases[float].astype(dtype)
            basis = self.bases[dtype]
            root = moments.root @ basis
            solved = self._solve(root, shift @ self.bases[float], labels, share, alphas)
            axes, projected = basis @ solved, root @ solved
            from_targets = self.targets @ solved**2
        # A class of one sample has no scatter, and a share of 0.
        from_samples = np.eye(2)[:, labels] @ projected**2 / np.where(share > 0, share, 1)[:, None]
        variances = alphas.T * from_samples + (1 - alphas.T) * from_targets
        weights = axes * moments.gain[:, None]
        return Parabolas(
            weights,
            moments.means @ weights,
            np.maximum(variances, 1e-12),  # 0 for an axis of zeros, or a class with no scatter
            float(moments.prior_log_odds[1]),
        )

    def _solve(
        self, root: Floats, shift: Floats, labels: Ints, share: Floats, alphas: Floats
    ) -> Floats:
        """Sigma^-1 shift in the shared basis, where Sigma pools the classes by `share`."""
        # Rescaled, so that the pooled target is the identity.
        whiten = (share @ self.targets) ** -0.5
        root, shift = root * whiten.astype(root.dtype), shift * whiten
        solved, equal = np.empty((len(shift), len(alphas))), alphas[:, 0] == alphas[:, 1]
        if equal.any():
            solved[:, equal] = solve_shrunken(root, shift, alphas[equal, 0])
        if len(pairs := alphas[~equal]):
            diagonals = share * (1 - pairs) @ self.targets * whiten**2
            # Forming each class's scatter pays unless there are far fewer samples than features.
            solve = _by_scatters if 3 * len(root) > 2 * len(shift) else _by_samples
            solved[:, ~equal] = solve(root, labels, shift, pairs, diagonals)
        return np.multiply(solved, whiten[:, None], dtype=root.dtype)


def _by_samples(
    root: Floats, labels: Ints, shift: Floats, pairs: Floats, diagonals: Floats
) -> Floats:
    """A column for each pair of alphas: (the classes' weighted scatter + a diagonal)^-1 shift."""
    columns = []
    for pair, whiten in zip(pairs, diagonals**-0.5, strict=True):
        rows = root * whiten.astype(root.dtype)
        rows *= np.sqrt(pair, dtype=root.dtype)[labels, None]
        # An even blend of the two parts is half of their sum.
        columns.append(solve_shrunken(rows, shift * whiten, np.array([0.5]))[:, 0] * whiten / 2)
    return np.column_stack(columns)


def _by_scatters(
    root: Floats, labels: Ints, shift: Floats, pairs: Floats, diagonals: Floats
) -> Floats:
    scatters = np.empty((2, len(shift), len(shift)), dtype=root.dtype)
    for label, scatter in enumerate(scatters):
        rows = root[labels == label]
        np.matmul(rows.T, rows, out=scatter)
    if any(map(too_rough, scatters)):
        return _by_scatters(root.astype(float), labels, shift, pairs, diagonals)
    columns = []
    for pair, diagonal in zip(pairs.astype(root.dtype), diagonals, strict=True):
        sigma = np.tensordot(pair, scatters, 1)
        sigma.flat[:: len(sigma) + 1] += diagonal
        columns.append(solve_definite(sigma, shift))
    return np.column_stack(columns)
