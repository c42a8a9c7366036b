"""Choosing a setting by cross-validation, the same way for gCDA and for every comparator."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from graphdx.core.arrays import Bools, Floats, Ints
from graphdx.core.link import Link
from graphdx.methods.gcda.rules import Hyperplanes, Parabolas

Rule = TypeVar("Rule", Hyperplanes, Parabolas, covariant=True)
_SINGLE_FROM = 200  # below it, there is little time to save


class Discriminant(ABC, Generic[Rule]):
    """A method that fits many settings at once. `dtype` is the precision of its large matrices."""

    settings: Floats

    @abstractmethod
    def fit(self, X: Floats, labels: Ints, settings: Floats, dtype: type = float, /) -> Rule: ...

    def in_folds(self, X: Floats, labels: Ints, dtype: type) -> Callable[[Bools], Floats]:
        """The `decide` of `cross_validate`. It refits everything, scaling included."""
        return lambda kept: self.fit(X[kept], labels[kept], self.settings, dtype).decide(X[~kept])


def agreement(scores: Floats, labels: Ints) -> Floats:
    """The cosine between each column of scores and the labels as -1 and 1, classes weighted alike.

    Unlike accuracy it is continuous, so it has no ties to break, and unlike a likelihood it
    ignores the scores' scale. It rewards both a good ranking and a well-placed threshold.
    With more classes, a label is the unit vector toward its corner of a centred simplex.
    """
    sizes = np.bincount(labels)
    count = len(sizes)
    corners = (np.eye(count) - 1 / count) / np.sqrt(1 - 1 / count) if count > 2 else [[-1], [1]]
    weights, scores = 1 / (count * sizes[labels]), np.atleast_3d(scores)
    length = np.sqrt(weights @ np.square(scores).sum(axis=2))
    along = (scores * np.asarray(corners)[labels, None]).sum(axis=2)
    return weights @ along / np.where(length > 0, length, 1)


@dataclass(frozen=True, eq=False)
class Tuning:
    scores: Floats  # (n, settings) each sample's scores when its fold was held out
    labels: Ints

    @property
    def best(self) -> int:
        return int(agreement(self.scores, self.labels).argmax())

    def slope(self) -> float:
        """The positive factor that turns the best setting's scores into calibrated log-odds."""
        scores, sizes = self.scores[:, self.best], np.bincount(self.labels)
        link = Link.of_classes(len(sizes))
        slopes = np.geomspace(0.01, 30, 200) / (np.sqrt(np.mean(scores**2)) or 1)
        # Platt's soft target keeps the slope finite when the classes are separated.
        encoded = link.encode(self.labels).T
        doubt = 1 / (sizes[self.labels] + 2)
        target = np.where(encoded, 1 - doubt, doubt / (len(sizes) - 1)).T
        gradients = np.tensordot(
            link(np.multiply.outer(slopes, scores)) - target, scores, scores.ndim
        )
        return float(slopes[np.abs(gradients).argmin()])


def cross_validate(decide: Callable[[Bools], Floats], labels: Ints, folds: Ints) -> Tuning:
    """`decide(kept)` fits on the rows marked and gives the (rest, settings) scores of the rest.

    Rows of a negative fold are always kept.
    """
    judged = folds >= 0
    parts = [decide(folds != fold) for fold in np.unique(folds[judged])]
    scores = np.empty((judged.sum(), *parts[0].shape[1:]))
    scores[np.argsort(folds[judged], kind="stable")] = np.concatenate(parts)
    return Tuning(scores, labels[judged])


def folds_precision(X: Floats) -> type:
    """The folds only choose a setting and a slope, for which single precision is enough."""
    return np.float32 if min(X.shape) >= _SINGLE_FROM else float


def fit_tuned(
    method: Discriminant[Rule], X: Floats, labels: Ints, folds: Ints
) -> tuple[Rule, Tuning]:
    """Fit the best setting to all rows, always in double precision."""
    tuning = cross_validate(method.in_folds(X, labels, folds_precision(X)), labels, folds)
    return method.fit(X, labels, method.settings[[tuning.best]]), tuning
