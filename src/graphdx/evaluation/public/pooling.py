"""The random-effects mean of several studies (DerSimonian and Laird 1986)."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr, ndtri

from graphdx.core.arrays import Floats
from graphdx.evaluation.resampling import Interval
from graphdx.evaluation.statistics import SIGNIFICANCE

# Begins the column of each study's effects.
IN_STUDY = "In "
AUC = ["auc", "auc_low", "auc_high"]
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
    return Pooled(
        (weights * effects).sum(axis=0) / weights.sum(axis=0), weights.sum(axis=0) ** -0.5
    )


def auc_errors(table: pd.DataFrame) -> Pooled:
    """Each row's logit, with the error that its interval implies."""
    value, low, high = logit(table[AUC].clip(0.01, 0.99).to_numpy(float).T)
    return Pooled(value, np.maximum(high - low, 0.1) / (2 * _Z))


def pooled_auc(studies: pd.DataFrame) -> Interval:
    if len(studies) == 1:
        return Interval(*studies[AUC].iloc[0])
    each = auc_errors(studies)
    found = pooled(each.mean, each.error**2)
    return Interval(*expit([found.mean, *found.ends]).tolist())
