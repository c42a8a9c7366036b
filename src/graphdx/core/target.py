"""What is to be predicted: two classes, several, or a number."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphdx.core.arrays import Bools, Ints, Texts
from graphdx.core.tasks import METRICS, Task

# In place of a class that a model may not see. A hidden number is NaN.
HIDDEN = -1

CHANCE = {"auc": 0.5, "r2": 0.0}
_QUANTILE_STRATA = 4
_SAMPLES_PER_STRATUM = 10


@dataclass(frozen=True, eq=False)
class Target:
    """A model predicts (n,) probabilities of a case, (n, classes) probabilities, or (n,) values."""

    values: NDArray[Any]  # (n,) places in `classes`, so 1 for a case; or the numbers themselves
    task: Task = "binary"
    classes: tuple[str, ...] = ("control", "case")  # none for a continuous outcome
    original: Texts | None = None  # (n,) the sheet's own labels, of which a class may pool several

    @property
    def metric(self) -> str:
        """The score that ranks models."""
        return METRICS[self.task][0]

    @property
    def chance(self) -> float:
        """That score for a model that knows nothing."""
        return CHANCE[self.metric]

    @property
    def outputs(self) -> tuple[int, ...]:
        """The shape of one sample's prediction."""
        return (len(self.classes),) if self.task == "multiclass" else ()

    @property
    def strata(self) -> Ints:
        """(n,) what a split keeps in proportion: the classes, or a number's quartiles."""
        if self.task != "continuous":
            return self.values
        count = np.clip(len(self.values) // _SAMPLES_PER_STRATUM, 1, _QUANTILE_STRATA)
        return np.searchsorted(np.quantile(self.values, np.arange(1, count) / count), self.values)

    def subset(self, rows: Ints | Bools) -> "Target":
        original = None if self.original is None else self.original[rows]
        return replace(self, values=self.values[rows], original=original)

    def hiding(self, rows: Ints) -> "Target":
        values = self.values.copy()
        values[rows] = np.nan if self.task == "continuous" else HIDDEN
        return replace(self, values=values, original=None)
