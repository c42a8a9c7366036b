"""What the controls of one column predict from. A run asks before it plans their jobs."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Column
from graphdx.core.cohort import Cohort
from graphdx.core.errors import Declined


def _varying(column: Column, what: str) -> Column:
    if len(np.unique(column)) == 1:
        raise Declined(f"Every sample has the same {what}.")
    return column


def _factor(name: str, cohort: Cohort) -> Column:
    if name not in cohort.factors:
        raise Declined(f"The sample sheet gives no {name}.")
    return _varying(cohort.factors[name], name)


def _read_depth(cohort: Cohort) -> Column:
    # Expression may be raw counts too, and is then not divided by its depth.
    values = cohort.main.values
    cells = values.data if isinstance(values, csr_array) else values
    if cohort.kind == "intensity" or cells.min() < 0 or (cells != np.rint(cells)).any():
        raise Declined("The table does not hold read counts, so read depth is unknown.")
    return _varying(values.sum(axis=1).astype(float), "read depth")


COLUMNS: dict[str, Callable[[Cohort], Column]] = {
    "depth": _read_depth,
    "site": partial(_factor, "site"),
    "cohort": partial(_factor, "cohort"),
}


def skipped_controls(cohort: Cohort) -> dict[str, dict[str, str]]:
    """For the cohort's entry in the config: each control that would decline it, and why."""
    reasons = {}
    for name, column in COLUMNS.items():
        try:
            if name == "depth" or name in cohort.factors:
                column(cohort)
        except Declined as reason:
            reasons[name] = str(reason)
    return {"skipped_controls": reasons} if reasons else {}
