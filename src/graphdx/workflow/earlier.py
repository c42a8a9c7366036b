"""Whether a run's results may replace the last one's, or those are to be moved aside."""

from datetime import datetime
from itertools import count
from pathlib import Path

from graphdx.core import layout
from graphdx.core.files import read_json, read_tsv


def _recorded_cohorts(folder: Path) -> object:
    return read_json(folder / layout.REPORT["record"])["cohorts"]


def _labels(folder: Path) -> object:
    return read_tsv(folder / layout.HELD_OUT)[["dataset", "sample_id", "label"]].to_dict("list")


def supersedes(new: Path, old: Path, old_files: list[str]) -> bool:
    """The same samples and labels, and every score that there was: only models or splits added.

    Scores alone have no record of their cohorts, and so never supersede a report.
    """
    alone = set(old_files) <= {layout.SCORES, layout.HELD_OUT}
    try:
        before, after = map(_labels if alone else _recorded_cohorts, (old, new))
        had, has = (set((each / layout.SCORES).read_bytes().splitlines()) for each in (old, new))
    except (OSError, KeyError, ValueError):
        return False
    return before == after and had <= has


def name_for_earlier(folder: Path, record: Path) -> str:
    """When the run finished, which is when its `record` was written."""
    stamp = datetime.fromtimestamp(record.stat().st_mtime).strftime("%Y-%m-%d_%H%M%S")
    places = folder / layout.EARLIER, folder / layout.PRIVATE_COPIES / layout.EARLIER
    names = (f"{stamp}_{number}" if number > 1 else stamp for number in count(1))
    return next(name for name in names if not any((each / name).exists() for each in places))


def moved_aside(name: str, folder: str) -> str:
    """What is private stays so."""
    inside = name.removeprefix(f"{layout.PRIVATE_COPIES}/")
    return f"{name.removesuffix(inside)}{layout.EARLIER}/{folder}/{inside}"
