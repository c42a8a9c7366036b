"""Syama et al.'s random forest."""

from collections.abc import Callable

import numpy as np

from graphdx.core.arrays import Ints
from graphdx.methods.trees.blurring import blurred
from graphdx.methods.trees.growing import Trees, bootstrap, grow
from graphdx.models.flat_forest import Forest
from graphdx.models.problem import Fitted, Problem

TREES = 200
# Sums of labels on it are exact, so equal splits tie whatever the outcome's unit.
_GRID = 2.0**-24


def grow_forest(
    problem: Problem, rows: Ints, weights: Ints, grower: Callable[..., Trees] = grow
) -> Forest:
    """On these samples, with a tree for each row of the (trees, rows) counts in `weights`."""
    link = problem.link
    classes = 0 if link.task == "continuous" else len(problem.target.classes)
    labels = np.rint(link.standard(problem.labels[rows]) / _GRID) * _GRID
    features = problem.features[rows]
    trees = grower(features, labels, weights, problem.seed, classes)
    if not classes:
        subject = np.unique(problem.cohort.subjects[rows], return_inverse=True)[1]
        trees = blurred(trees, features, labels, weights, problem.seed, subject)
    return Forest(problem.preprocessing, *trees._replace(means=link.restore(trees.means)))


def fit_random_forest(problem: Problem) -> Fitted:
    train, rng = problem.split.train, np.random.default_rng(problem.seed)
    return Fitted(grow_forest(problem, train, bootstrap(TREES, len(train), rng)))
