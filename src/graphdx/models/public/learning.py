"""Fitting a `RankScore` to one study or to several."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphdx.core.arrays import Floats, Ints, Texts
from graphdx.methods.trees.growing import grow
from graphdx.models.flat_forest import Forest
from graphdx.models.public.score import RankScore, TaxonView

_TREES = 400
# A tree draws no more samples, which keeps a saved model small.
_MOST_DRAWN = 600
# In multiples of a sample's mean squared length.
_PENALTY = 2.0
# The trees' answers vary half as much as the ridge's, and are to count twice.
_TREES_WEIGHT = 4
# What is expected of a single study, which cannot be tested on another: an AUC of 0.6.
_USUAL_GAP = 0.4


class Ranked(NamedTuple):
    """One study."""

    ranks: Floats  # (n, k)
    labels: Ints
    weights: Floats  # (n,) see `subject_weights`


def subject_weights(subjects: Texts) -> Floats:
    """So that each subject counts once."""
    _, member, counts = np.unique(subjects, return_inverse=True, return_counts=True)
    return 1 / counts[member]


def _ridge(ranks: Floats, labels: Floats, weights: Floats) -> Floats:
    """A taxon's penalty falls with its own z-score, so that a few strong markers are not lost."""
    rows, targets = ranks * np.sqrt(weights)[:, None], labels * np.sqrt(weights)
    noise = np.square(rows).sum(axis=0) * np.square(targets).sum() / weights.sum()
    gain = np.sqrt(1 + np.square(targets @ rows) / np.where(noise > 0, noise, 1))
    rows = rows * gain
    penalty = _PENALTY * np.square(rows).sum() / weights.sum() or 1
    return gain * np.linalg.solve(rows.T @ rows + penalty * np.eye(len(gain)), targets @ rows)


def _together(studies: Sequence[Ranked]) -> tuple[Floats, Floats, Floats]:
    """Ranks and labels are centred within each study, so that no study's share of cases, and
    nothing else that tells studies apart, is learned."""
    return (
        np.vstack([each.ranks for each in studies]),
        np.concatenate([s.labels - np.average(s.labels, weights=s.weights) for s in studies]),
        np.concatenate([each.weights for each in studies]),
    )


def learn_score(studies: Sequence[Ranked], view: TaxonView, seed: int) -> RankScore:
    ranks, labels, weights = _together(studies)
    drawn = np.random.default_rng(seed).multinomial(
        min(len(labels), _MOST_DRAWN), weights / weights.sum(), _TREES
    )
    trees = grow(ranks, _TREES_WEIGHT * labels, drawn, seed, extra=True)
    small = (each.astype(np.int32 if each.dtype.kind == "i" else np.float32) for each in trees)
    return RankScore(_ridge(ranks, labels, weights), Forest(view, *small))  # type: ignore[arg-type]


def carried_over(studies: Sequence[Ranked]) -> float:
    """How many SDs the cases lie above the controls in a study that the ridge has not seen, on
    average."""
    gaps = []
    for place, (ranks, labels, _) in enumerate(studies if len(studies) > 1 else ()):
        scores = ranks @ _ridge(*_together([*studies[:place], *studies[place + 1 :]]))
        cases, controls = scores[labels == 1], scores[labels == 0]
        spread = np.sqrt((cases.var() + controls.var()) / 2) or 1
        gaps.append((cases.mean() - controls.mean()) / spread)
    return float(np.mean(gaps)) if gaps else _USUAL_GAP
