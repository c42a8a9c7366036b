"""The stack, and the public studies' score as far as the split's own samples bear that out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from graphdx.core.arrays import Floats, Ints
from graphdx.core.errors import Declined
from graphdx.methods.trees.growing import bootstrap, grow
from graphdx.models.contract import Benchmarked, Block
from graphdx.models.forest import TREES, grow_forest
from graphdx.models.predictions import SplitPredictions
from graphdx.models.problem import Fitted, HeldOut, Problem
from graphdx.models.public.learning import subject_weights
from graphdx.models.public.score import RankScore, WithAtlas
from graphdx.models.public.share import public_share
from graphdx.models.stack import Stacking, by_split

# With so many subjects to validate on, the stack's own answers for them are evidence enough.
_ENOUGH_TO_VALIDATE = 100


class _Blend(NamedTuple):
    weights: Floats  # of the stack's members, then of the public score
    intercept: float
    share: float  # the public score's
    held_out: Floats


def _out_of_bag(problem: Problem, rows: Ints) -> Floats:
    """A quick forest stands in for the stack, which has not predicted its own training samples."""
    names, subject = np.unique(problem.cohort.subjects[rows], return_inverse=True)
    drawn = bootstrap(TREES, len(names), np.random.default_rng(problem.seed))[:, subject]
    votes = grow_forest(problem, rows, drawn, partial(grow, extra=True)).votes(
        problem.features[rows]
    )
    return votes.mean(axis=1, where=drawn.T == 0)


def _offered(block: Block) -> RankScore:
    if not block.public:
        raise Declined("It borrows from the public studies of a disease. Name one with --disease.")
    if not block.public.score:
        raise Declined(block.public.declined)
    return block.public.score


@dataclass(frozen=True)
class Borrowing(Stacking):
    fewest_members: ClassVar[int] = 1

    def _blend(
        self,
        problem: Problem,
        members: Mapping[str, Mapping[int, SplitPredictions]],
        score: RankScore,
    ) -> _Blend:
        split, cohort = problem.split, problem.cohort
        weights, intercept = self._learn(problem, members)
        given = (each[split.number] for each in members.values())
        own = np.stack([each.validation + each.test for each in given], axis=-1) @ weights
        own, validated = own + intercept, len(split.validation)
        rows = np.concatenate([split.train, split.validation])
        score = score.ranked_among(cohort.values[rows])
        public = score.predict(cohort.values[rows])
        if len(set(cohort.subjects[split.validation])) >= _ENOUGH_TO_VALIDATE:
            judged, scores = split.validation, (own[:validated], public[-validated:])
        else:
            judged, scores = rows, (_out_of_bag(problem, rows), public)
        labels, counted = problem.labels[judged], subject_weights(cohort.subjects[judged])
        share = public_share(*scores, labels, counted)
        # On the stack's own scale, and centred on the log-odds of a case.
        slope, cases = own[:validated].std() / (public.std() or 1), problem.labels[rows].mean()
        offset = np.log(cases / (1 - cases)) - slope * public.mean()
        borrowed = slope * score.predict(cohort.values[split.held_out]) + offset
        return _Blend(
            np.append((1 - share) * weights, share * slope),
            float((1 - share) * intercept + share * offset),
            share,
            problem.link((1 - share) * own + share * borrowed),
        )

    def fit(self, block: Block) -> Iterator[Fitted]:
        score, members = _offered(block), by_split(block.members)
        for problem in block.problems:
            blend = self._blend(problem, members, score)
            yield Fitted(HeldOut(blend.held_out), {"public_share": round(blend.share, 4)})

    def refit(self, whole: Problem, benchmarked: Benchmarked) -> Fitted:
        """As the stack is saved: with its mean weights over the splits."""
        block, predictors = benchmarked.block, benchmarked.predictors
        members = {k: each for k, each in by_split(block.members).items() if k in predictors}
        score = _offered(block)
        blends = [self._blend(problem, members, score)[:3] for problem in block.problems]
        weights, intercept, share = (np.mean(part, axis=0) for part in zip(*blends, strict=True))
        chosen = *(predictors[name] for name in members), score.ranked_among(whole.cohort.values)
        assert block.public
        predictor = WithAtlas(chosen, weights, intercept, whole.link, block.public.studies)
        return Fitted(predictor, {"public_share": round(float(share), 4)})
