"""A forest that learns from the validation samples too, and is grown only once.

Each tree draws whole subjects. A validation sample is predicted by the trees that did not draw its
subject, about a third of them, so those predictions are held out like any others.
"""

import numpy as np

from graphdx.methods.trees.growing import bootstrap
from graphdx.models.forest import TREES, grow_forest
from graphdx.models.problem import Fitted, HeldOut, Problem


def fit_forest(problem: Problem) -> Fitted:
    split, link, rng = problem.split, problem.link, np.random.default_rng(problem.seed)
    rows = np.concatenate([split.train, split.validation])
    names, subject = np.unique(problem.cohort.subjects[rows], return_inverse=True)
    drawn = bootstrap(TREES, len(names), rng)[:, subject]
    forest = grow_forest(problem, rows, drawn)
    if not len(split.validation):
        return Fitted(forest)
    unseen = drawn[:, len(split.train) :].T == 0
    votes = forest.votes(problem.features[split.validation])
    validation = votes.mean(axis=1, where=unseen.reshape(*unseen.shape, *(1,) * len(link.outputs)))
    return Fitted(HeldOut(np.concatenate([validation, forest.vote(problem.features[split.test])])))
