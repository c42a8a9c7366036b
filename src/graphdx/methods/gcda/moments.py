"""What the discriminant methods need to know of the classes."""

from dataclasses import dataclass

import numpy as np

from graphdx.core.arrays import Floats, Ints

# A spread this small beside a feature's size is rounding error.
ROUNDING = 1e-10


@dataclass(frozen=True, eq=False)
class Moments:
    sizes: Ints  # (classes,); of two, controls and then cases
    means: Floats  # (classes, p)
    gain: Floats  # (p,) what each feature is multiplied by
    root: Floats  # (n, p) R, with R'R the pooled covariance of the scaled features

    @property
    def shifts(self) -> Floats:
        """(classes - 1, p) each further class less the first, scaled."""
        return (self.means[1:] - self.means[0]) * self.gain

    @property
    def prior_log_odds(self) -> Floats:
        """(classes,) against the first."""
        return np.log(self.sizes / self.sizes[0])


def class_residuals(X: Floats, labels: Ints) -> tuple[Ints, Floats, Floats]:
    """The sizes and means of the classes, and each sample less its class's mean."""
    sizes = np.bincount(labels, minlength=2)
    member = np.eye(len(sizes))[labels]
    means = (member / sizes).T @ X
    residuals = member @ means
    return sizes, means, np.subtract(X, residuals, out=residuals)


def scaled_moments(X: Floats, labels: Ints, dtype: type = float) -> Moments:
    """Divide each feature by its within-class standard deviation; a constant one becomes 0."""
    sizes, means, root = class_residuals(X, labels)
    spread = np.sqrt(np.einsum("ij,ij->j", root, root) / (len(X) - 1))
    noise = ROUNDING * np.abs(means).max(axis=0)
    # A feature that is constant within each class only is a perfect marker, and must count.
    spread = np.where(spread > noise, spread, np.ptp(means, axis=0))
    gain = 1 / np.where(spread > noise, spread, np.inf)
    root *= gain / np.sqrt(len(X) - len(sizes))
    return Moments(sizes, means, gain, root.astype(dtype, copy=False))
