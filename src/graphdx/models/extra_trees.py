"""Extra trees (Geurts et al. 2006) on ranks. Each tree leaves a fifth of the subjects out."""

from functools import partial

import numpy as np

from graphdx.core.arrays import Ints
from graphdx.methods.trees.ranked import grow_on_ranks
from graphdx.models.clades import with_clades
from graphdx.models.flat_forest import Forest
from graphdx.models.forest import TREES, grow_forest
from graphdx.models.out_of_bag import with_validation
from graphdx.models.problem import Fitted, Problem

# Random thresholds take many trees to average out. In a small cohort those are quick and small.
MOST_TREES, TREES_BY_SAMPLES = 800, 100_000
_PARTS = 5


def grown(problem: Problem, rows: Ints) -> tuple[Forest, Ints]:
    """With the (trees, rows) marks of the samples that each tree learned from."""
    names, subject = np.unique(problem.cohort.subjects[rows], return_inverse=True)
    trees = np.clip(TREES_BY_SAMPLES // len(rows), TREES, MOST_TREES)
    kept = np.tile(np.arange(len(names)) % _PARTS < _PARTS - 1, (trees, 1))
    drawn = 1 * np.random.default_rng(problem.seed).permuted(kept, axis=1)[:, subject]
    return grow_forest(problem, rows, drawn, grow_on_ranks), drawn


def without_clades(problem: Problem) -> Fitted:
    return Fitted(grown(problem, problem.split.train)[0])


def fit_extra_trees(problem: Problem) -> Fitted:
    return with_clades(problem, without_clades)


def fit_widened(problem: Problem) -> Fitted:
    return with_clades(problem, partial(with_validation, grown=grown))
