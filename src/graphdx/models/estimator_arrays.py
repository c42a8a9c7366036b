"""A user's fitted estimator as one of graphdx's own predictors, which are saved without pickle."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from graphdx.core.arrays import Floats
from graphdx.core.errors import Declined
from graphdx.core.link import Link
from graphdx.core.preprocessing import Preprocessor
from graphdx.methods.trees import LEAF
from graphdx.models.flat_forest import Forest
from graphdx.models.linear import Linear
from graphdx.models.problem import Predictor, Problem

_PROBES = 200
# So long a step along a feature that rounding in the intercept does not reach its weight.
_STEP = 1024.0


def flat_forest(preprocessing: Preprocessor, trees: Sequence[Any], link: Link) -> Forest:
    """From scikit-learn's `tree_` objects."""
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum(sizes) - sizes
    feature, threshold, left, right, value = (
        np.concatenate([getattr(tree, name) for tree in trees])
        for name in ("feature", "threshold", "children_left", "children_right", "value")
    )
    left, right = (
        np.where(child == LEAF, LEAF, child + np.repeat(roots, sizes)) for child in (left, right)
    )
    means = link.restore(value[:, 0] if link.outputs else value[:, 0, -1])
    return Forest(preprocessing, roots, feature, threshold, left, right, means)


def _as_forest(estimator: Any, problem: Problem, probes: Floats) -> tuple[Predictor, Floats]:
    estimator = getattr(estimator, "best_estimator_", estimator)
    trees = [each.tree_ for each in getattr(estimator, "estimators_", [estimator])]
    forest = flat_forest(problem.preprocessing, trees, problem.link.unscaled)
    return forest, forest.vote(probes)


def _as_linear(estimator: Any, problem: Problem, probes: Floats) -> tuple[Predictor, Floats]:
    """Read from its scores, not its attributes, so that scaling or PCA before it is included."""
    width, link = probes.shape[1], problem.link.unscaled
    score = getattr(estimator, "decision_function", estimator.predict)
    scores = score(_STEP * np.eye(width + 1, width)).reshape(width + 1, *link.outputs)
    weights, intercept = (scores[:-1] - scores[-1]) / _STEP, scores[-1]
    linear = Linear(problem.preprocessing, weights, intercept, link)
    return linear, link(probes @ weights + intercept)


def as_arrays(estimator: Any, predict: Callable[[Floats], Floats], problem: Problem) -> Predictor:
    """A reading counts only if it predicts as the estimator does, for unseen features too."""
    rng = np.random.default_rng(problem.seed)
    seen = problem.features[rng.permutation(len(problem.features))[:_PROBES]]
    mixed = rng.permuted(seen, axis=0)
    probes = np.vstack([seen, mixed, 3 * mixed])
    expected = predict(probes)
    for read in (_as_forest, _as_linear):
        with suppress(AttributeError, IndexError, TypeError, ValueError), np.errstate(all="ignore"):
            reading, found = read(estimator, problem, probes)
            if np.allclose(found, expected, rtol=1e-12, atol=1e-7 * problem.link.scale):
                return reading
    raise Declined(
        "It could not be rewritten as a linear model or a forest with the same predictions, and "
        "any other can only be stored as a pickle, which would run code on loading."
    )
