"""Ridge regression from the samples' inner products. Its predictions are linear in the labels,
so one solve serves any number of labellings, and any task."""

from typing import Any

import numpy as np

from graphdx.core.arrays import Floats, Ints
from graphdx.core.cohort import Cohort
from graphdx.core.config import shipped
from graphdx.core.preprocessing import fit_preprocessing
from graphdx.methods.left_out import with_penalty


def penalised_kernel(cohort: Cohort, rows: Ints, **settings: Any) -> Floats:
    """(rows, rows) with the penalty on the diagonal: noise as large as the features' effect.

    Neither it nor the preprocessing reads a label, so they favour no labelling over another.
    """
    settings = shipped()["features"] | settings
    preprocessing = fit_preprocessing(cohort.tables.values(), rows, **settings)
    return with_penalty(preprocessing.apply(cohort.values[rows]))


def predictor(kernel: Floats, train: Ints, test: Ints) -> Floats:
    """(test, train) the matrix that takes training labels to predictions, less their mean."""
    weights = np.linalg.solve(kernel[np.ix_(train, train)], kernel[np.ix_(train, test)]).T
    return weights - weights.mean(axis=1, keepdims=True)
