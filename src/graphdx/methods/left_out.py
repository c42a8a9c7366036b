"""Leave-one-subject-out predictions of a kernel ridge, from a single inverse."""

import numpy as np

from graphdx.core.arrays import Floats, Ints


def with_penalty(features: Floats) -> Floats:
    """The samples' inner products, and on the diagonal noise as large as the features' effect."""
    kernel = features @ features.T
    kernel /= kernel.diagonal().mean() or 1
    # Centring leaves each pair -1/n, through which a sample's own label would reach it.
    kernel += 1 / len(kernel)
    kernel[np.diag_indices_from(kernel)] += 1
    return kernel


def left_out_scores(kernel: Floats, labels: Floats, subject: Ints) -> Floats:
    """(n, k) each subject's prediction from all the others, for centred labels."""
    inverse = np.linalg.inv(kernel)
    errors = inverse @ labels
    for rows in np.split(np.argsort(subject), np.bincount(subject).cumsum()[:-1]):
        errors[rows] = np.linalg.solve(inverse[np.ix_(rows, rows)], errors[rows])
    return labels - errors
