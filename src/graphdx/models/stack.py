"""A weighted vote of the other models."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from graphdx.core.arrays import Floats, Matrix
from graphdx.core.contributions import Contributions
from graphdx.core.errors import Declined
from graphdx.core.link import LOG_ODDS, Link
from graphdx.models.contract import Benchmarked, Block, Model
from graphdx.models.explanation import explainable
from graphdx.models.predictions import Predictions, SplitPredictions
from graphdx.models.problem import Choices, Fitted, HeldOut, Predictor, Problem
from graphdx.models.stack_weights import learn, prior_shares


@dataclass(frozen=True, eq=False)
class Stack:
    members: tuple[Predictor, ...]
    weights: Floats  # the score per unit of each member's prediction
    intercept: float | Floats
    link: Link = LOG_ODDS

    def predict(self, values: Matrix) -> Floats:
        votes = np.stack([member.predict(values) for member in self.members], axis=-1)
        return self.link(votes @ self.weights + self.intercept)

    def contributions(self, values: Matrix) -> Contributions:
        members = [explainable(member).contributions(values) for member in self.members]
        return Contributions.weighted_sum(members, self.weights, self.intercept).linked(self.link)


def by_split(members: Mapping[str, Predictions]) -> dict[str, dict[int, SplitPredictions]]:
    """The predictions of the members that did not decline."""
    return {
        name: {each.split: each for each in predictions.splits}
        for name, predictions in members.items()
        if not predictions.declined
    }


def _choices(members: Iterable[str], weights: Floats) -> Choices:
    shares = (weights / weights.sum()).round(4).tolist()
    return {f"weight_{member}": share for member, share in zip(members, shares, strict=True)}


@dataclass(frozen=True)
class Stacking(Model):
    groups: Mapping[str, str]  # each member's group in the prior
    fewest_members: ClassVar[int] = 2

    def _learn(
        self, problem: Problem, members: Mapping[str, Mapping[int, SplitPredictions]]
    ) -> tuple[Floats, Floats]:
        split = problem.split
        if len(members) < self.fewest_members:
            raise Declined("A stack needs at least two other models to combine.")
        if not len(split.validation):
            raise Declined("This dataset's splits have no validation part to learn a stack on.")
        votes = np.stack([each[split.number].validation for each in members.values()], axis=-1)
        prior = prior_shares([self.groups[name] for name in members])
        labels, training = problem.labels[split.validation], problem.labels[split.train]
        return learn(votes, labels, prior, training, problem.link)

    def fit(self, block: Block) -> Iterator[Fitted]:
        members = by_split(block.members)
        for problem in block.problems:
            weights, intercept = self._learn(problem, members)
            given = (each[problem.split.number] for each in members.values())
            votes = np.stack([each.validation + each.test for each in given], axis=-1)
            predicted = problem.link.unscaled(votes @ weights + intercept)
            yield Fitted(HeldOut(predicted), _choices(members, weights))

    def refit(self, whole: Problem, benchmarked: Benchmarked) -> Fitted:
        """Combine members refitted on all samples, with their mean weights over the splits."""
        block, predictors = benchmarked.block, benchmarked.predictors
        members = {k: each for k, each in by_split(block.members).items() if k in predictors}
        learned = [self._learn(problem, members) for problem in block.problems]
        weights, intercept = (np.mean(part, axis=0) for part in zip(*learned, strict=True))
        chosen = tuple(predictors[name] for name in members)
        predictor = Stack(chosen, weights, intercept, whole.link.unscaled)
        return Fitted(predictor, _choices(members, weights))
