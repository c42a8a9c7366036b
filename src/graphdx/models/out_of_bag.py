"""A forest that learns from the validation samples too, and is grown only once.

Each tree draws whole subjects. A validation sample is predicted by the trees that did not draw its
subject, so those predictions are held out like any others.
"""

from collections.abc import Callable

import numpy as np

from graphdx.core.arrays import Ints
from graphdx.methods.trees.growing import bootstrap
from graphdx.models.flat_forest import Forest
from graphdx.models.forest import TREES, grow_forest
from graphdx.models.problem import Fitted, HeldOut, Problem


def with_validation(
    problem: Problem, grown: Callable[[Problem, Ints], tuple[Forest, Ints]]
) -> Fitted:
    """`grown` gives a forest of some rows, and how often each tree drew each."""
    split, link = problem.split, problem.link
    forest, drawn = grown(problem, np.concatenate([split.train, split.validation]))
    if not len(split.validation):
        return Fitted(forest)
    unseen = drawn[:, len(split.train) :].T == 0
    votes = forest.votes(problem.features[split.validation])
    validation = votes.mean(axis=1, where=unseen.reshape(*unseen.shape, *(1,) * len(link.outputs)))
    return Fitted(HeldOut(np.concatenate([validation, forest.vote(problem.features[split.test])])))


def _bagged(problem: Problem, rows: Ints) -> tuple[Forest, Ints]:
    names, subject = np.unique(problem.cohort.subjects[rows], return_inverse=True)
    drawn = bootstrap(TREES, len(names), np.random.default_rng(problem.seed))[:, subject]
    return grow_forest(problem, rows, drawn), drawn


def fit_forest(problem: Problem) -> Fitted:
    return with_validation(problem, _bagged)
