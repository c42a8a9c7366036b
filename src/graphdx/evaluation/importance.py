"""Which features the models rely on for samples that they have not seen (Breiman 2001).

A feature's importance is the fall in balanced accuracy when it is permuted, with a probability
counting as that share of a correct call; for a number, the fall in R². A forest sees effects of
any shape, and a linear model ranks weak, steady ones better, so the two are averaged.
"""

from typing import Any

import numpy as np
import pandas as pd
from numba import njit

from graphdx.core.arrays import Bools, Floats, Ints
from graphdx.core.cohort import Cohort
from graphdx.core.seeds import derive_seed
from graphdx.core.splits import monte_carlo_split
from graphdx.core.target import Target
from graphdx.evaluation.markers.statistics import sides
from graphdx.evaluation.statistics import IMPORTANCE_SPLITS, mean_interval
from graphdx.evaluation.subsample import bounded
from graphdx.methods.trees import LEAF
from graphdx.models.flat_forest import Forest
from graphdx.models.forest import fit_random_forest
from graphdx.models.linear import Linear
from graphdx.models.logistic import fit_logistic
from graphdx.models.problem import pose

_TOP = 10
_TEST_SHARE = 0.3
_LINEAR_PERMUTATIONS = 10


def _merit(target: Target) -> tuple[Floats, Floats]:
    """(m, outputs) twice: the score is a constant plus the sum of a * x + b * x² for outputs x."""
    values = target.values
    if target.task == "continuous":
        share = np.full((len(values), 1), 1 / (len(values) * values.var() or np.inf))
        return 2 * values[:, None] * share, -share
    counts = np.bincount(values)
    credit = 1 / (np.count_nonzero(counts) * counts[values, None])
    right = np.eye(len(target.classes))[values] if target.outputs else 2 * values[:, None] - 1
    return credit * right, np.zeros_like(credit * right)


@njit(cache=True)
def _leaf_below(
    node: int, sample: Floats, feature: Ints, threshold: Floats, left: Ints, right: Ints
) -> int:
    while left[node] != LEAF:
        node = left[node] if sample[feature[node]] <= threshold[node] else right[node]
    return node


@njit(cache=True)
def _score_lost(
    roots: Ints,
    nodes: tuple[Ints, Floats, Ints, Ints],
    outputs: Floats,
    features: Floats,
    merit: tuple[Floats, Floats],
    donors: Ints,
) -> Floats:
    """(k,) summed over trees. A feature changes a sample's leaf only from the first node of its
    path at which the donor turns the other way, so the cost does not grow with the features."""
    (feature, threshold, left, right), (linear, square) = nodes, merit
    lost = np.zeros(features.shape[1])
    last_turned = np.full(features.shape[1], -1)
    for sample in range(len(features)):
        row = features[sample].copy()
        for tree, node in enumerate(roots):
            walk, donor = sample * len(roots) + tree, donors[tree, sample]
            intact = _leaf_below(node, row, *nodes)
            while left[node] != LEAF:
                column = feature[node]
                own, donated = row[column], features[donor, column]
                goes_left = own <= threshold[node]
                if (donated <= threshold[node]) != goes_left and last_turned[column] != walk:
                    last_turned[column], row[column] = walk, donated
                    permuted = _leaf_below(node, row, *nodes)
                    row[column] = own
                    for output in range(outputs.shape[1]):
                        x, y = outputs[intact, output], outputs[permuted, output]
                        slope = linear[sample, output] + square[sample, output] * (x + y)
                        lost[column] += slope * (x - y)
                node = left[node] if goes_left else right[node]
    return lost


def forest_importance(forest: Forest, features: Floats, target: Target, donors: Ints) -> Floats:
    """(k,) the mean over trees, each with a permutation of its own.

    `donors` is (trees, m): for each tree, the sample that each sample takes its value from.
    """
    nodes = forest.feature, forest.threshold, forest.left, forest.right
    rounded = np.ascontiguousarray(features, dtype=np.float32)
    outputs = np.ascontiguousarray(forest.case_share.reshape(len(forest.left), -1))
    lost = _score_lost(forest.roots, nodes, outputs, rounded, _merit(target), donors)
    return lost / len(forest.roots)


def linear_importance(model: Linear, features: Floats, target: Target, donors: Ints) -> Floats:
    """(k,) the mean over the permutations in `donors`, for all features at once."""
    terms = features[..., None] * model.weights.reshape(features.shape[1], -1)
    scores = terms.sum(axis=1, keepdims=True) + model.intercept
    x, (linear, square) = model.link(scores), (each[:, None] for each in _merit(target))
    permuted = (model.link(scores + (terms[donor] - terms)) for donor in donors)
    return np.mean([((linear + square * (x + y)) * (x - y)).sum(axis=(0, 2)) for y in permuted], 0)


def _higher_in(features: Floats, target: Target) -> Bools:
    """(sides, k) the side, if there is just one, on which each feature's ranks are highest."""
    ranks = pd.DataFrame(features).rank()
    if target.task == "continuous":
        outcome = pd.Series(target.values).rank()
        means = np.outer([-1, 1], (outcome - outcome.mean()) @ ranks)
    else:
        by_class = ranks.groupby(target.values).mean()
        means = by_class.reindex(range(len(target.classes)), fill_value=0).to_numpy()
    highest = means == means.max(axis=0)
    return highest & (highest.sum(axis=0) == 1)


def _one_split(
    cohort: Cohort, number: int, seed: int, **features: Any
) -> tuple[Floats, Bools, float]:
    """(p,) importance and (sides, p) direction, on test samples; n_test / n_train."""
    cohort = bounded(cohort, derive_seed(seed, "importance subjects", number))
    split = monte_carlo_split(number, cohort.target.strata, cohort.subjects, 0, _TEST_SHARE, seed)
    problem = pose(cohort, split, seed, **features)
    forest, linear = fit_random_forest(problem).predictor, fit_logistic(problem).predictor
    assert isinstance(forest, Forest) and isinstance(linear, Linear)
    tested = problem.features[split.test], cohort.target.subset(split.test)
    rng = np.random.default_rng(derive_seed(seed, "importance", number))
    donors = rng.permuted(np.tile(np.arange(len(split.test)), (len(forest.roots), 1)), axis=1)
    importance, kept = np.zeros(len(cohort.features)), problem.preprocessing.kept
    importance[kept] = (
        forest_importance(forest, *tested, donors)
        + linear_importance(linear, *tested, donors[:_LINEAR_PERMUTATIONS])
    ) / 2
    higher = np.zeros((len(sides(cohort.target)), len(importance)), dtype=bool)
    higher[:, kept] = _higher_in(*tested)
    return importance, higher, len(split.test) / len(split.train)


def feature_importance(cohort: Cohort, seed: int = 0, **features: Any) -> pd.DataFrame:
    """A row per feature that some model used, the most important first."""
    splits = [_one_split(cohort, each, seed, **features) for each in range(IMPORTANCE_SPLITS)]
    importance, higher, test_ratio = map(np.array, zip(*splits, strict=True))
    in_top = (importance >= np.sort(importance)[:, -_TOP:][:, :1]) & (importance > 0)
    agreeing = higher.mean(axis=0)
    decided = (agreeing == agreeing.max(axis=0)).sum(axis=0) == 1
    side = np.array(sides(cohort.target))[agreeing.argmax(axis=0)]
    lineage = {key: each for key, each in cohort.annotations.items() if key == "lineage"}
    used = np.flatnonzero(importance.any(axis=0))
    intervals = pd.DataFrame(
        [
            mean_interval(importance[:, each], test_ratio.mean()).columns("importance")
            for each in used
        ],
        index=used,
        columns=["importance", "importance_low", "importance_high"],
    )
    stability = pd.DataFrame(
        {
            "higher_in": np.where(decided, side, "neither"),
            "same_direction": agreeing.max(axis=0) * decided,
            "in_top_ten": in_top.mean(axis=0),
        }
        | lineage
    )
    table = pd.DataFrame({"feature": cohort.features}).join([intervals, stability], how="inner")
    return table.sort_values("importance", ascending=False, kind="stable", ignore_index=True)
