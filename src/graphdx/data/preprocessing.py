"""From a table's values to a model's features, learned on training samples alone."""

from dataclasses import dataclass

import numpy as np

from graphdx.arrays import Floats, Ints
from graphdx.data.cohort import Kind

# About one read at the depth of a 16S study. Fixed, so that no sample affects another.
PSEUDO_ABUNDANCE = 1e-5


def profiles(values: Floats, kind: Kind) -> Floats:
    """Relative abundance, or expression as given: the space in which distances are taken."""
    if kind == "expression":
        return values
    totals = values.sum(axis=1, keepdims=True)
    return values / np.where(totals > 0, totals, 1)


def transformed(values: Floats, kind: Kind, transform: str) -> Floats:
    """Apply the `features.transform` setting, which concerns abundances only."""
    relative = profiles(values, kind)
    if kind == "abundance" and transform == "log":
        return np.log10(relative + PSEUDO_ABUNDANCE)
    return relative


@dataclass(frozen=True, eq=False)
class Preprocessing:
    """Transform each sample, keep the most variable features, then centre and scale them."""

    kind: Kind
    transform: str
    kept: Ints  # (k,) ascending column numbers
    centre: Floats  # (k,)
    gain: Floats  # (k,); 0 for a feature that is constant in training

    @classmethod
    def fit(cls, values: Floats, kind: Kind, transform: str, max_features: int) -> "Preprocessing":
        training = transformed(values, kind, transform)
        spread = np.where(np.ptp(training, axis=0) > 0, training.std(axis=0), 0)
        kept = np.sort(np.argsort(-spread, kind="stable")[:max_features])
        spread = spread[kept]
        gain = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
        return cls(kind, transform, kept, training.mean(axis=0)[kept], gain)

    def apply(self, values: Floats) -> Floats:
        features = transformed(values, self.kind, self.transform)[:, self.kept]
        return (features - self.centre) * self.gain
