"""The memory and run time that a job asks for. Both double on each retry."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from graphdx.core.files import PathLike

_COPIES = 16  # of its input that a job may hold at once
_START_MINUTES = 15
_MINUTES_PER_FIT = 0.5
_MINUTES_PER_FIT_AND_MB = 0.2
_USUAL_FITS = 10  # of a job that has no numbered block of splits


def megabytes(paths: Iterable[PathLike]) -> float:
    """A file that is yet to be made counts as empty: Snakemake asks again when the job is due."""
    return sum(path.stat().st_size for path in map(Path, paths) if path.is_file()) / 1e6


def distance_megabytes(cohort: PathLike) -> float:
    """The size of one number for each pair of samples, in two bytes."""
    if not Path(cohort).is_file():
        return 0
    with np.load(cohort) as stored:
        return 2 * len(stored["labels"]) ** 2 / 1e6


def _fits(wildcards: Any) -> int:
    first, dash, last = wildcards.get("block", "").partition("-")
    return int(last) - int(first) + 1 if dash else _USUAL_FITS


def needs(
    base_mb: int = 2000,
    further: Callable[[Any, Any], float] = lambda wildcards, input: 0,
    fits: Callable[[Any], int] = _fits,
) -> dict[str, Callable[..., int]]:
    """A rule's `resources`. `further` gives the megabytes that its inputs do not show."""

    def mem_mb(wildcards: Any, input: Any, attempt: int) -> int:
        size = megabytes(input) + further(wildcards, input)
        return round(base_mb + _COPIES * size) * 2 ** (attempt - 1)

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        size = megabytes([input.cohort] if input.get("cohort") else input) + further(
            wildcards, input
        )
        per_fit = _MINUTES_PER_FIT + _MINUTES_PER_FIT_AND_MB * size
        minutes = _START_MINUTES + fits(wildcards) * per_fit
        return round(minutes) * 2 ** (attempt - 1)

    return {"mem_mb": mem_mb, "runtime": runtime}
