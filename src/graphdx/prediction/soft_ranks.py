"""A taxon's rank within a study, which pipelines and depths change far less than its abundance."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from graphdx.core.arrays import Floats

# The SD of log abundance that is assumed, with the weight of one sample, where few have a taxon.
_USUAL_SPREAD = 1.5


def _logs(shares: Floats) -> Floats:
    return np.log(np.where(shares > 0, shares, 1))


@dataclass(frozen=True, eq=False)
class SoftRanks:
    """Mid-ranks, as they would be if a taxon were log-normal where it is found. Three numbers a
    taxon describe them, so no sample's own values are kept."""

    prevalence: Floats  # (k,)
    centre: Floats
    spread: Floats

    @classmethod
    def fit(cls, shares: Floats) -> "SoftRanks":
        found, logs = shares > 0, _logs(shares)
        counts = found.sum(axis=0)
        centre = logs.sum(axis=0) / np.maximum(counts, 1)
        squares = (np.square(logs - centre) * found).sum(axis=0)
        spread = np.sqrt((squares + _USUAL_SPREAD**2) / np.maximum(counts, 1))
        return cls(counts / len(shares), centre, spread)

    def apply(self, shares: Floats) -> Floats:
        """(m, k) from -0.5 to 0.5; absence is 0 for a taxon that the study never has."""
        rows, taxa = np.nonzero(shares > 0)
        above = ndtr((np.log(shares[rows, taxa]) - self.centre[taxa]) / self.spread[taxa])
        ranks = np.tile(-self.prevalence / 2, (len(shares), 1))
        ranks[rows, taxa] = 0.5 - self.prevalence[taxa] * (1 - above)
        return ranks


def ranked(shares: Floats) -> Floats:
    return SoftRanks.fit(shares).apply(shares)
