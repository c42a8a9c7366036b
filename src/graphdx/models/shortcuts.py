"""Where a large cohort gets less work than the defaults. The methods paragraph says so."""

import numpy as np

from graphdx.core.arrays import Ints
from graphdx.models.problem import Problem

FEWER_FOLDS_ABOVE = 2500  # samples
ENOUGH_HELD_OUT = 200  # of each class
# There XGBoost's 256 bins take up to ten times as long, and gigabytes.
COARSE_ABOVE_SAMPLES, COARSE_ABOVE_FEATURES, COARSE_BINS = 1000, 2000, 32


def tuning_folds(problem: Problem) -> Ints:
    """The split's inner folds, with -1 for rows that need not be held out."""
    folds, labels = problem.split.folds, problem.labels[problem.split.train]
    if len(problem.labels) > FEWER_FOLDS_ABOVE:
        for last in np.unique(folds):
            held_out = np.bincount(labels, folds <= last)
            if held_out.min() >= ENOUGH_HELD_OUT:
                return np.where(folds <= last, folds, -1)
    return folds


def has_coarse_bins(samples: int, features: int) -> bool:
    return samples > COARSE_ABOVE_SAMPLES and features > COARSE_ABOVE_FEATURES
