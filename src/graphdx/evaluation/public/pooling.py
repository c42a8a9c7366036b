"""Effects within public studies, and their random-effects mean (DerSimonian and Laird 1986)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr, ndtri

from graphdx.core.arrays import Floats, Ints
from graphdx.data.public.studies import Study
from graphdx.evaluation.resampling import Interval
from graphdx.evaluation.statistics import SIGNIFICANCE
from graphdx.evaluation.study_effects import FEWEST_SAMPLES

_Z = ndtri(1 - SIGNIFICANCE / 2)


class Pooled(NamedTuple):
    mean: Floats
    error: Floats

    @property
    def ends(self) -> tuple[Floats, Floats]:
        return self.mean - _Z * self.error, self.mean + _Z * self.error

    @property
    def p(self) -> Floats:
        return 2 * ndtr(-np.abs(self.mean) / self.error)


def pooled(effects: Floats, variances: Floats) -> Pooled:
    """Over the first axis, of studies. A NaN effect is no study, and no study gives NaN."""
    known = np.isfinite(effects)
    effects, weights = np.where(known, effects, 0), known / variances
    total = np.where(known.any(axis=0), weights.sum(axis=0), np.nan)
    fixed = (weights * effects).sum(axis=0) / total
    excess = (weights * np.square(effects - fixed)).sum(axis=0) - (known.sum(axis=0) - 1)
    scale = total - np.square(weights).sum(axis=0) / total
    between = np.maximum(excess, 0) / np.where(known.sum(axis=0) > 1, scale, np.inf)
    weights = known / (variances + between)
    return Pooled((weights * effects).sum(axis=0) / weights.sum(axis=0), weights.sum(axis=0) ** -0.5)


def pooled_auc(studies: pd.DataFrame) -> Interval:
    """On the logit scale, where each study's error is read from its own interval."""
    value, low, high = logit(studies[["auc", "auc_low", "auc_high"]].clip(0.01, 0.99).to_numpy().T)
    if len(studies) == 1:
        return Interval(*studies[["auc", "auc_low", "auc_high"]].iloc[0])
    found = pooled(value, np.square(np.maximum(high - low, 0.1) / (2 * _Z)))
    return Interval(*expit([found.mean, *found.ends]).tolist())


def taxon_effects(studies: Sequence[Study], taxa: Ints) -> tuple[Floats, Floats]:
    """(studies, taxa) twice each taxon's AUC less one, or NaN where a study hardly has it, and
    (studies, 1) the variances. These ignore ties, or a study would weigh most for the taxa that it
    detects least."""
    effects, variances = [], []
    for study in studies:
        shares, cases = study.shares[:, taxa].toarray(), study.labels == 1
        ranks = pd.DataFrame(shares).rank().to_numpy()
        effect = 2 * (ranks[cases].mean(axis=0) - ranks[~cases].mean(axis=0)) / len(cases)
        effects.append(np.where((shares > 0).sum(axis=0) >= FEWEST_SAMPLES, effect, np.nan))
        ill, well = (len(set(study.subjects[side])) for side in (cases, ~cases))
        variances.append([(ill + well + 1) / (3 * ill * well)])
    return np.array(effects), np.array(variances)
