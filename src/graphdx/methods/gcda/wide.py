"""Linear gCDA's inner folds for few samples of many features.

A fold's means, residuals and axis are all weighted sums of the samples. So its scores follow from
the samples' inner products, and one pass over the features serves every alpha.
"""

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Bools, Floats, Ints
from graphdx.methods.gcda.moments import ROUNDING, scaled_moments
from graphdx.methods.gcda.rules import Hyperplanes
from graphdx.methods.gcda.shrinkage import solve_blends, upper_product

# A difference below this share of its terms has lost too many digits.
_CANCELLED = 1e-3


class WideFolds:
    def __init__(self, X: Floats, labels: Ints, precision: csr_array) -> None:
        self.X, self.labels, self.precision = X, labels, precision.tocoo()
        self.member, self.centre = np.eye(labels.max() + 1)[labels], X.mean(axis=0)
        self.centred = np.subtract(X.T, self.centre[:, None], order="C")
        self.sums = self.member.T @ self.centred.T
        self.total = np.einsum("ij,ij->i", self.centred, self.centred)
        self.noise = _CANCELLED * self.total + len(X) * (10 * ROUNDING * self.centre) ** 2
        self.scaled, self.lower = precision.copy(), np.tri(len(X), dtype=bool)

    def _gain(self, kept: Bools, sizes: Floats) -> Floats:
        """As `scaled_moments` has it, which is asked about the features that hardly vary."""
        held_out = self.X[~kept] - self.centre
        sums = self.sums - self.member[~kept].T @ held_out
        within = self.total - np.einsum("ij,ij->j", held_out, held_out) - 1 / sizes @ sums**2
        flat = within <= self.noise
        gain = np.sqrt((sizes.sum() - 1) / np.where(flat, 1, within))
        if flat.any():
            gain[flat] = scaled_moments(self.X[np.ix_(kept, flat)], self.labels[kept]).gain
        return gain

    def decide(self, kept: Bools, alphas: Floats) -> Floats | None:
        """The scores of the rows not kept, or None if rounding would spoil them."""
        member = self.member * kept[:, None]
        sizes = member.sum(axis=0)
        averaging, freedom = member / sizes, sizes.sum() - len(sizes)
        gain, precision = self._gain(kept, sizes), self.precision
        self.scaled.data[:] = precision.data * gain.take(precision.row) * gain.take(precision.col)
        upper = upper_product(self.centred.T, self.scaled @ self.centred)
        products = np.where(self.lower, upper.T, upper)

        def residuals(rows: Floats) -> Floats:
            return (rows - member @ (averaging.T @ rows))[kept] / np.sqrt(freedom)

        with_root = residuals(products)
        gram = residuals(with_root.T)
        if not gram.trace() * freedom > _CANCELLED * products.trace():
            return None
        # Woodbury's identity. Each sample's projection on the axis, for each class and alpha.
        projections = [np.zeros((len(kept), len(alphas)))]
        for shift in averaging.T[1:] - averaging.T[0]:
            dual = solve_blends(gram.copy(), with_root @ shift, alphas)
            along = (products @ shift)[:, None] - with_root.T @ (dual * alphas)
            projections.append(along / (1 - alphas))
        classes = zip(np.log(sizes / sizes[0]), averaging.T, projections, strict=True)
        offsets = [prior - (averaging[:, 0] + mean) @ along / 2 for prior, mean, along in classes]
        scores = Hyperplanes.of_classes(projections, offsets)
        return scores.weights[~kept] + scores.intercepts
