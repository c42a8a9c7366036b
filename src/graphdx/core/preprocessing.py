"""From a table's values to a model's features, learned on training samples alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats, Ints, Matrix, dense
from graphdx.core.intensity import floors, logged_profiles
from graphdx.core.table import COUNTED, Kind, Table

# Added before the logarithm, in multiples of the detection limit: three reads, for counts.
_PSEUDO_READS = 3
# Worked on at a time: fresh memory for a whole table costs more than the arithmetic.
_COLUMNS, _VALUES = 512, 2**17
# In training spreads: no real value is this far out, and float32 holds its sums of squares.
_FARTHEST = 1e9


def _with_data(values: csr_array, data: Floats) -> csr_array:
    return csr_array((data, values.indices, values.indptr), shape=values.shape)


def profiles(values: Matrix, kind: Kind) -> Matrix:
    """The space of distances: relative abundance, log intensity, or expression as given."""
    if kind == "intensity":
        return logged_profiles(dense(values))
    if kind == "expression":
        return values
    totals = values.sum(axis=1)
    totals = np.where(totals > 0, totals, 1)
    if isinstance(values, csr_array):
        return _with_data(values, values.data / np.repeat(totals, np.diff(values.indptr)))
    return values / totals[:, None]


def detection_limit(relative: Matrix) -> float:
    """The typical sample's smallest abundance, which differs tenfold from 16S to shotgun data."""
    if isinstance(relative, csr_array):
        rows = np.split(relative.data, relative.indptr[1:-1])
        return float(np.median([row.min(where=row > 0, initial=1) for row in rows]))
    parts = np.array_split(relative, max(min(relative.size // _VALUES, len(relative)), 1))
    return float(np.median(np.hstack([np.where(x > 0, x, 1).min(1, initial=1) for x in parts])))


def _logged(relative: Floats, pseudo_abundance: float) -> Floats:
    return np.log10(relative + pseudo_abundance) if pseudo_abundance else relative


def _raised(intensities: Matrix, floor: Floats) -> Floats:
    return np.log10(np.maximum(dense(intensities), floor))


def _dense_moments(relative: Floats, pseudo_abundance: float) -> Floats:
    training = _logged(relative, pseudo_abundance)
    spread = np.where(np.ptp(training, axis=0) > 0, training.std(axis=0), 0)
    return np.stack([training.mean(axis=0), spread])


def _moments(relative: Matrix, pseudo_abundance: float) -> tuple[Floats, Floats]:
    """Each transformed feature's mean, and its SD, which is exactly 0 if it is constant."""
    if not isinstance(relative, csr_array):
        parts = np.array_split(relative, max(relative.shape[1] // _COLUMNS, 1), axis=1)
        mean, spread = np.hstack([_dense_moments(part, pseudo_abundance) for part in parts])
        return mean, spread
    # Measured from what a zero becomes, the zeros stay zeros.
    floor = _logged(np.zeros(1), pseudo_abundance)
    raised = _with_data(relative, _logged(relative.data, pseudo_abundance) - floor)
    mean = raised.mean(axis=0)
    variance = np.maximum(raised.power(2).mean(axis=0) - mean**2, 0)
    varying = raised.max(axis=0).toarray() > raised.min(axis=0).toarray()
    return mean + floor, np.where(varying, np.sqrt(variance), 0)


@dataclass(frozen=True, eq=False)
class Preprocessing:
    """Transform each sample, keep the most variable features, then centre and scale them."""

    kind: Kind
    pseudo_abundance: float  # 0 where no logarithm is taken
    kept: Ints  # (k,) ascending column numbers
    centre: Floats  # (k,)
    gain: Floats  # (k,); 0 for a feature that is constant in training
    floor: Floats = field(default_factory=lambda: np.empty(0))  # (p,) what a gap in intensities is

    @classmethod
    def fit(cls, values: Matrix, kind: Kind, transform: str, max_features: int) -> "Preprocessing":
        """`transform` is "log", "relative" or "unscaled", and concerns only what is counted."""
        floor = floors(dense(values)) if kind == "intensity" else np.empty(0)
        relative = _raised(values, floor) if len(floor) else profiles(values, kind)
        takes_log = kind in COUNTED and transform == "log"
        pseudo_abundance = _PSEUDO_READS * detection_limit(relative) if takes_log else 0.0
        centre, spread = _moments(relative, pseudo_abundance)
        kept = np.sort(np.argsort(-spread, kind="stable")[:max_features])
        spread = spread[kept]
        if kind in COUNTED and transform == "unscaled":
            # One unit for all features, so that they keep their sizes: that of their pooled SD.
            unit = np.sqrt(np.mean(spread**2) + centre[kept].var()) or 1
            return cls(kind, 0.0, kept, np.zeros(len(kept)), np.full(len(kept), 1 / unit))
        varying = spread > 0
        if kind != "expression" and varying.any():
            # Halfway to the typical spread, or a taxon seen twice would weigh as much as any.
            spread = (spread + np.median(spread[varying])) / 2
        gain = np.divide(1, spread, out=np.zeros_like(spread), where=varying)
        return cls(kind, pseudo_abundance, kept, centre[kept], gain, floor)

    def profiles(self, values: Matrix) -> Matrix:
        return profiles(values, self.kind)

    def _centred(self, values: Matrix) -> Floats:
        if self.kind == "intensity":
            chosen = _raised(values[:, self.kept], self.floor[self.kept])
        elif len(self.kept) < values.shape[1]:
            chosen = dense(self.profiles(values)[:, self.kept])
        else:
            chosen = dense(self.profiles(values))
        return _logged(np.ascontiguousarray(chosen), self.pseudo_abundance) - self.centre

    def apply(self, values: Matrix) -> Floats:
        features = np.empty((values.shape[0], len(self.kept)))
        step = max(_VALUES // max(len(self.kept), 1), 2)
        for first in range(0, len(features), step):
            rows = slice(first, first + step)
            np.multiply(self._centred(values[rows]), self.gain, out=features[rows])
            features[rows].clip(-_FARTHEST, _FARTHEST, out=features[rows])
        return features


@dataclass(frozen=True, eq=False)
class SideBySide:
    """The preprocessing of several tables, each by itself, for their values side by side."""

    parts: tuple[Preprocessing, ...]
    bounds: Ints  # (tables + 1,) each table's first column, then the width of all

    @property
    def kept(self) -> Ints:
        starts = zip(self.parts, self.bounds, strict=False)
        return np.concatenate([part.kept + first for part, first in starts])

    def profiles(self, values: Matrix) -> Matrix:
        """The first table's."""
        return self.parts[0].profiles(values[:, : self.bounds[1]])

    def apply(self, values: Matrix) -> Floats:
        spans = zip(self.parts, self.bounds, self.bounds[1:], strict=False)
        return np.hstack([part.apply(values[:, first:end]) for part, first, end in spans])


Preprocessor = Preprocessing | SideBySide


def table_weights(parts: Sequence[Preprocessing]) -> Floats:
    """Each table weighs the same, however many features it has (block scaling). Otherwise the
    penalty that tames thousands of genes would shrink ten metabolites to nothing."""
    widths = np.array([max(np.count_nonzero(part.gain), 1) for part in parts])
    return np.sqrt(widths.mean() / widths)


def fit_preprocessing(
    tables: Iterable[Table], rows: Ints, transform: str, max_features: int, balanced: bool = True
) -> Preprocessor:
    """Learn from these rows. Each table keeps up to `max_features`."""
    tables = list(tables)
    parts = [
        Preprocessing.fit(table.values[rows], table.kind, transform, max_features)
        for table in tables
    ]
    if balanced and len(parts) > 1:
        weighted = zip(parts, table_weights(parts), strict=True)
        parts = [replace(part, gain=part.gain * weight) for part, weight in weighted]
    bounds = np.cumsum([0, *(len(table.features) for table in tables)])
    return parts[0] if len(parts) == 1 else SideBySide(tuple(parts), bounds)
