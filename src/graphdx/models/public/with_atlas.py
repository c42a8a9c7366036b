"""The stack, and the public studies' score as far as the split's own samples bear that out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from graphdx.core.arrays import Floats, Ints
from graphdx.core.errors import Declined
from graphdx.methods.left_out import left_out_scores, with_penalty
from graphdx.methods.trees.growing import bootstrap, grow
from graphdx.models.contract import Benchmarked, Block
from graphdx.models.forest import TREES, grow_forest
from graphdx.models.predictions import SplitPredictions
from graphdx.models.problem import Fitted, HeldOut, Problem
from graphdx.models.public.learning import subject_weights
from graphdx.models.public.score import PublicScore, RankScore, WithAtlas
from graphdx.models.public.share import public_share
from graphdx.models.stack import Stacking, by_split
from graphdx.prediction.measures import evenly

# With so many subjects to validate on, the stack's own answers for them are evidence enough.
_ENOUGH_TO_VALIDATE = 100
_MOST_JUDGED = 800


class _Blend(NamedTuple):
    weights: Floats  # of the stack's members, then of the public score
    intercept: float
    share: float  # the public score's
    held_out: Floats


def _stand_in(problem: Problem, rows: Ints) -> Floats:
    """The stack has not predicted its own training samples. Extra trees and a ridge can, for each
    subject without it, in one fit."""
    names, subject = np.unique(problem.cohort.subjects[rows], return_inverse=True)
    features, labels = problem.features[rows], problem.labels[rows]
    drawn = bootstrap(TREES, len(names), np.random.default_rng(problem.seed))[:, subject]
    votes = grow_forest(problem, rows, drawn, partial(grow, extra=True)).votes(features)
    trees = votes.mean(axis=1, where=drawn.T == 0)
    ridge = left_out_scores(with_penalty(features), labels - labels.mean(), subject)
    return trees / (trees.std() or 1) + ridge / (ridge.std() or 1)


def _offered(block: Block) -> tuple[RankScore, PublicScore]:
    if not block.public:
        raise Declined("It borrows from the public studies of a disease. Name one with --disease.")
    if not block.public.score:
        raise Declined(block.public.declined)
    return block.public.score, block.public


@dataclass(frozen=True)
class Borrowing(Stacking):
    fewest_members: ClassVar[int] = 1

    def _blend(
        self,
        problem: Problem,
        members: Mapping[str, Mapping[int, SplitPredictions]],
        score: RankScore,
        carried_over: float,
    ) -> _Blend:
        split, cohort = problem.split, problem.cohort
        weights, intercept = self._learn(problem, members)
        given = (each[split.number] for each in members.values())
        own = np.stack([each.validation + each.test for each in given], axis=-1) @ weights
        own, validated = own + intercept, len(split.validation)
        rows = np.concatenate([split.train, split.validation])
        score = score.ranked_among(cohort.values[rows])
        if len(set(cohort.subjects[split.validation])) >= _ENOUGH_TO_VALIDATE:
            places = evenly(np.arange(validated), _MOST_JUDGED)
            judged, stand_in = split.validation[places], own[places]
        else:
            judged = evenly(rows, _MOST_JUDGED)
            stand_in = _stand_in(problem, judged)
        public, labels = score.predict(cohort.values[judged]), problem.labels[judged]
        counted = subject_weights(cohort.subjects[judged])
        share = public_share(stand_in, public, labels, counted, carried_over)
        # On the stack's scale, which is wider than in the few samples that it was scaled to.
        slope = own[:validated].std() * (1 + 2 / validated) / (public.std() or 1)
        cases = problem.labels[rows].mean()
        offset = np.log(cases / (1 - cases)) - slope * public.mean()
        borrowed = slope * score.predict(cohort.values[split.held_out]) + offset
        return _Blend(
            np.append((1 - share) * weights, share * slope),
            float((1 - share) * intercept + share * offset),
            share,
            problem.link((1 - share) * own + share * borrowed),
        )

    def fit(self, block: Block) -> Iterator[Fitted]:
        (score, public), members = _offered(block), by_split(block.members)
        for problem in block.problems:
            blend = self._blend(problem, members, score, public.carried_over)
            yield Fitted(HeldOut(blend.held_out), {"public_share": round(blend.share, 4)})

    def refit(self, whole: Problem, benchmarked: Benchmarked) -> Fitted:
        """As the stack is saved: with its mean weights over the splits."""
        block, predictors = benchmarked.block, benchmarked.predictors
        members = {k: each for k, each in by_split(block.members).items() if k in predictors}
        score, public = _offered(block)
        blends = [
            self._blend(problem, members, score, public.carried_over)[:3]
            for problem in block.problems
        ]
        weights, intercept, share = (np.mean(part, axis=0) for part in zip(*blends, strict=True))
        chosen = *(predictors[name] for name in members), score.ranked_among(whole.cohort.values)
        predictor = WithAtlas(chosen, weights, intercept, whole.link, public.studies)
        return Fitted(predictor, {"public_share": round(float(share), 4)})
