"""From a table's values to a model's features, learned on training samples alone."""

from dataclasses import dataclass

import numpy as np

from graphdx.arrays import Floats, Ints
from graphdx.data.cohort import Kind

# Added before the logarithm, in multiples of the detection limit: three reads, for counts.
_PSEUDO_READS = 3


def profiles(values: Floats, kind: Kind) -> Floats:
    """Relative abundance, or expression as given: the space in which distances are taken."""
    if kind == "expression":
        return values
    totals = values.sum(axis=1, keepdims=True)
    return values / np.where(totals > 0, totals, 1)


def _detection_limit(relative: Floats) -> float:
    """The typical sample's smallest abundance, which differs tenfold from 16S to shotgun data."""
    return float(np.median(relative.min(axis=1, where=relative > 0, initial=1)))


def _logged(relative: Floats, pseudo_abundance: float) -> Floats:
    return np.log10(relative + pseudo_abundance) if pseudo_abundance else relative


@dataclass(frozen=True, eq=False)
class Preprocessing:
    """Transform each sample, keep the most variable features, then centre and scale them."""

    kind: Kind
    pseudo_abundance: float  # 0 where no logarithm is taken
    kept: Ints  # (k,) ascending column numbers
    centre: Floats  # (k,)
    gain: Floats  # (k,); 0 for a feature that is constant in training

    @classmethod
    def fit(cls, values: Floats, kind: Kind, transform: str, max_features: int) -> "Preprocessing":
        """`transform` is "log" or "relative", and does not concern expression."""
        relative = profiles(values, kind)
        takes_log = kind != "expression" and transform == "log"
        pseudo_abundance = _PSEUDO_READS * _detection_limit(relative) if takes_log else 0.0
        training = _logged(relative, pseudo_abundance)
        spread = np.where(np.ptp(training, axis=0) > 0, training.std(axis=0), 0)
        kept = np.sort(np.argsort(-spread, kind="stable")[:max_features])
        spread = spread[kept]
        varying = spread > 0
        if kind != "expression" and varying.any():
            # Halfway to the typical spread, or a taxon seen twice would weigh as much as any.
            spread = (spread + np.median(spread[varying])) / 2
        gain = np.divide(1, spread, out=np.zeros_like(spread), where=varying)
        return cls(kind, pseudo_abundance, kept, training.mean(axis=0)[kept], gain)

    def apply(self, values: Floats) -> Floats:
        features = _logged(
            profiles(values, self.kind).take(self.kept, axis=1), self.pseudo_abundance
        )
        return (features - self.centre) * self.gain
