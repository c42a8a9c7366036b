"""Solving with a shrunken covariance for many alphas at once, in the smaller dimension."""

from functools import cached_property

import numpy as np
from scipy.linalg import blas, cholesky, get_lapack_funcs, pinv
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats

_LAPACK_BLOCK = 16
# A triangle is multiplied in bands of rows, each a whole number of BLAS's tiles.
_PANELS, _TILE = 12, 24
# Beyond this eigenvalue of the Gram matrix, single precision would show in the scores.
_LARGEST_SINGLE = 1e3
_POWER_STEPS = 5


class Precision:
    """The sparse inverse of a shrinkage target. Every fold shares its factor."""

    def __init__(self, matrix: csr_array) -> None:
        self.matrix = matrix

    def __matmul__(self, columns: Floats) -> Floats:
        return self.matrix.astype(columns.dtype, copy=False) @ columns

    @cached_property
    def factor(self) -> Floats:
        return cholesky(self.matrix.toarray().T, lower=True, overwrite_a=True, check_finite=False)


def upper_product(left: Floats, right: Floats) -> Floats:
    """A product that is known to be symmetric, at half the cost. Only its upper half is valid."""
    product = np.zeros((len(left),) * 2, dtype=left.dtype)
    rows = _TILE * (1 + len(left) // (_TILE * _PANELS))
    for first in range(0, len(left), rows):
        panel = slice(first, first + rows)
        np.matmul(left[panel], right[:, first:], out=product[panel, first:])
    return product


def too_rough(gram: Floats) -> bool:
    """Whether it is in single precision and needs double. Reads the upper half."""
    if gram.dtype != np.float32:
        return False
    direction = np.cos(np.arange(len(gram)) ** 2)  # any that has no pattern
    for _ in range(_POWER_STEPS):
        direction = blas.ssymv(1 / (blas.snrm2(direction) or 1), gram.T, direction, lower=True)
    return not blas.snrm2(direction) < _LARGEST_SINGLE


def solve_definite(matrix: Floats, target: Floats) -> Floats:
    """By Cholesky's factor. Reads the upper half of `matrix`, and overwrites it."""
    posv = get_lapack_funcs("posv", (matrix,))
    return posv(matrix.T, target, lower=True, overwrite_a=True)[1]


def solve_blends(gram: Floats, target: Floats, alphas: Floats) -> Floats:
    """A column (alpha gram + (1 - alpha) I)^-1 target for each alpha.

    Reads the upper half of `gram`, and overwrites it.
    """
    size, count = len(gram), len(alphas)
    sytrd, ormqr, ptsv = get_lapack_funcs(("sytrd", "ormqr", "ptsv"), (gram,))
    if size == 1:
        return target[:, None] / (alphas * gram + 1 - alphas)
    if count == 1:
        gram *= alphas[0]
        gram.flat[:: size + 1] += 1 - alphas[0]
        return solve_definite(gram, target)[:, None]

    # gram = Q T Q' with T tridiagonal serves every alpha, as an eigendecomposition would, at a
    # quarter of its cost. Q is kept as reflectors, which leave the first coordinate alone.
    lwork = _LAPACK_BLOCK * size
    packed, diagonal, band, tau, _ = sytrd(gram.T, lower=True, lwork=lwork, overwrite_a=True)
    reflectors = np.asfortranarray(packed[1:, :-1])

    def rotate(columns: Floats, transpose: str) -> Floats:
        rest = ormqr("L", transpose, reflectors, tau, columns[1:], columns.shape[1])[0]
        return np.concatenate([columns[:1], rest])

    # The systems of all alphas, end to end, are one tridiagonal system.
    alpha = alphas[:, None]
    solved = ptsv(
        (alpha * diagonal + (1 - alpha)).ravel(),
        (alpha * np.append(band, band.dtype.type(0))).ravel()[:-1],
        np.tile(rotate(target[:, None], "T").ravel(), count),
    )[2]
    return rotate(solved.reshape(count, size).T, "N")


def solve_shrunken(
    root: Floats, target: Floats, alphas: Floats, precision: Precision | None = None
) -> Floats:
    """(p, alphas) columns (alpha R'R + (1 - alpha) P^-1)^-1 target, for alphas below 1.

    R is the (n, p) `root`, whose type the work is done in, and P is by default the identity.
    """
    wide = root.shape[0] <= root.shape[1]
    smoothed = precision @ root.T if precision and wide else root.T
    if wide:
        # NumPy itself halves the product of a matrix with its own transpose.
        gram = upper_product(root, smoothed) if precision else root @ root.T
    else:
        gram = root.T @ root
    if precision and not wide:
        factor, sygst = precision.factor.astype(root.dtype), get_lapack_funcs("sygst", (root,))
        gram = sygst(gram.T, factor, itype=2, lower=True, overwrite_a=True)[0].T
    if too_rough(gram):
        return solve_shrunken(root.astype(float), target, alphas, precision)
    target, alphas = target.astype(root.dtype), alphas.astype(root.dtype)
    if wide:
        # Woodbury's identity leaves one n x n system on R P R'.
        start = precision @ target if precision else target
        dual = solve_blends(gram, root @ start, alphas)
        # Built with a row for each alpha, so that numpy's inner loops are the long ones.
        solutions = (dual * alphas).T @ smoothed.T
        solutions -= start
        solutions *= 1 / (alphas[:, None] - 1)
        return solutions.T
    if precision:
        return factor @ solve_blends(gram, target @ factor, alphas)
    return solve_blends(gram, target, alphas)


def solve_unshrunken(root: Floats, target: Floats) -> Floats:
    """The (p, 1) column (R'R)^+ target: what alpha = 1 means when R'R is singular."""
    # Centring leaves singular values that are rounding error, well above pinv's default cut.
    inverse = pinv(root, rtol=1e-8)
    return (inverse @ (target @ inverse))[:, None]
