"""A public cohort by its name. It is parsed once, and then kept in the user's cache."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import pooch

from graphdx.core.cohort import Cohort
from graphdx.core.cohort_file import load_cohort, save_cohort
from graphdx.data.download import fetch
from graphdx.data.public.catalogue import PublicCohort, cohorts, pinned
from graphdx.data.public.sources import parse
from graphdx.data.structure.grouping import screened

_fetch_once = cache(fetch)


@cache
def _readers() -> bytes:
    return b"".join(
        Path(__file__).with_name(name).read_bytes() for name in ("sources.py", "taxa.py")
    )


def _stored(entry: PublicCohort) -> Path:
    """Named after all that it was made from. Not in GRAPHDX_DATA, which may be read-only."""
    made_from = _readers() + repr((entry.part, entry.files)).encode()
    name = f"{entry.name}-{hashlib.sha256(made_from).hexdigest()[:16]}.npz"
    return Path(pooch.os_cache("graphdx"), "atlas", name)


def _store(cohort: Cohort, path: Path) -> None:
    # Jobs side by side may store the same cohort. A cache that cannot be written only costs time.
    own = path.with_name(f"{os.urandom(8).hex()}.npz")
    with suppress(OSError):
        save_cohort(cohort, own)
        own.replace(path)


def load(name: str) -> Cohort:
    """As its source has it: shares that sum to 100, or to 1 at most. Downloads what is missing."""
    entry = cohorts()[name]
    if (path := _stored(entry)).exists():
        return load_cohort(path)
    files = {
        file: _fetch_once(file, pin["url"], pin["sha256"]) for file, pin in entry.files.items()
    }
    inputs = {file: pin["sha256"] for file, pin in entry.files.items()}
    cohort = replace(parse(entry, files), about={"inputs": inputs})
    _store(cohort, path)
    return cohort


def prepare() -> None:
    """Download every file and parse every cohort, so that later jobs need do neither."""
    for file, pin in pinned().items():
        _fetch_once(file, pin["url"], pin["sha256"])
    for name in cohorts():
        load(name)


def load_grouped(name: str) -> Cohort:
    """To be split: samples that are as alike as one person's are made one subject."""
    cohort, flag = load(name), cohorts()[name].flag
    grouped = screened(replace(cohort, sheet={}), group_given=False)
    notes = [*grouped.about["notes"], *([f"This cohort is flagged. {flag}"] if flag else [])]
    return replace(
        grouped, sheet=grouped.sheet | cohort.sheet, about=grouped.about | {"notes": notes}
    )


def read_dataset(files: object, name: str) -> Cohort:
    """As a reader of the datasets' catalogue."""
    return load_grouped(name)
