"""Any table of abundances or expression, whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Column, Ints
from graphdx.core.errors import InputError
from graphdx.core.files import PathLike
from graphdx.core.table import Kind
from graphdx.core.target import Target
from graphdx.data.readers.families import Family
from graphdx.data.readers.formats import BY_FEATURES, recognised
from graphdx.data.readers.known import Known
from graphdx.data.readers.limits import MAX_VALUE
from graphdx.data.readers.matrix import Table
from graphdx.data.readers.names import listing
from graphdx.data.readers.taxonomy import Taxonomy, read_taxonomy, with_taxonomy
from graphdx.data.readers.values.flaws import with_flawed_samples_blank
from graphdx.data.readers.values.intensities import (
    as_intensities,
    checked_intensities,
    with_gaps_as_zero,
    without_unmeasured,
)
from graphdx.data.readers.values.kinds import with_kind
from graphdx.data.readers.values.metadata import without_metadata
from graphdx.data.readers.values.ranks import one_rank
from graphdx.data.readers.values.repeats import with_repeats_merged
from graphdx.data.readers.values.restating import copying, restating
from graphdx.data.readers.values.strays import without_strays
from graphdx.data.readers.values.summing import at_rank
from graphdx.data.readers.values.totals import without_totals


@dataclass(frozen=True, eq=False)
class Outcome:
    """What the sample sheet says about some of a table's samples."""

    rows: Ints  # their places in the table
    target: Target
    sheet: Mapping[str, Column]


@dataclass(frozen=True, eq=False)
class Draft:
    """A table as it was recognised, with what the user said about it."""

    table: Table
    known: Known
    kind: Kind | None = None
    taxonomy: Taxonomy | None = None
    is_finished: bool = False  # as the merger of several finished tables is


def _require_numbers(table: Table) -> None:
    # Half of each feature's mean: its sum could overflow, though all its values are finite.
    weights = np.full(len(table.samples), 0.5 / len(table.samples))
    gaps = np.flatnonzero(~np.isfinite(weights @ table.values))
    if len(gaps):
        line = table.values[:, gaps[:1]]
        sample = int(
            np.argmin(np.isfinite(line.toarray() if isinstance(line, csr_array) else line))
        )
        fault = table.faults.get(int(table.places[gaps[0]]), "the value is missing or infinite")
        raise InputError(
            f"{table.where(sample, gaps[0])}: {fault}. Write 0 for what was not found; if "
            "this is metadata, move it to the sample sheet. For metabolites or proteins, whose "
            "gaps are allowed, give --kind intensity."
        )


def _require_no_negative(table: Table, known: Known) -> None:
    if table.kind != "expression" and table.values.min() < 0:
        sample, feature = (int(each[0]) for each in (table.values < 0).nonzero())
        advice = "For values that are already transformed, give --kind expression."
        if known.features:
            advice = "The table is on another scale than the model's, which takes no logarithms."
        raise InputError(
            f"{table.where(sample, feature)}: {table.values[sample, feature]:g} is a negative "
            f"count. {advice}"
        )


def _require_in_range(table: Table) -> None:
    if max(table.values.max(), -table.values.min()) > MAX_VALUE:
        sample, feature = (int(each[0]) for each in (abs(table.values) > MAX_VALUE).nonzero())
        raise InputError(
            f"{table.where(sample, feature)}: {table.values[sample, feature]:g} is too large: the "
            f"limit is {MAX_VALUE:g}. If it stands for a missing value, correct it or take it out."
        )


def _measurements(table: Table, known: Known, outcome: Outcome | None) -> Table:
    family = Family(table.features)
    certain = np.zeros(len(table.features), bool)
    if outcome:
        restated = restating(table, family, outcome.rows, outcome.target)
        copied = copying(table, family, outcome.rows, outcome.sheet) & ~restated
        for lines, reason in ((restated, "restate the label"), (copied, "are in the sample sheet")):
            if lines.any():
                table = table.noting(
                    f"Left out, since they {reason}: {listing(table.features[lines])}."
                )
        certain = restated | copied
    if table.kind == "intensity":
        table = with_gaps_as_zero(table)
    return without_metadata(table, family, certain, known.features)


def _require_features(table: Table) -> Table:
    if not all(table.values.shape):
        raise InputError(" ".join([f"{table.path} has no measurements.", *table.notes]))
    return table


def drafted(
    table: Table,
    known: Known,
    kind: Kind | None = None,
    taxonomy: Taxonomy | None = None,
    further: bool = False,
) -> Draft:
    """What needs no sample sheet. Its samples are final."""
    for recogniser in BY_FEATURES:
        kept = recogniser(table)
        # A saved model gets the features that it was trained on.
        if not known.features or known.features.isdisjoint({*table.features} - {*kept.features}):
            table = _require_features(kept)
    table = _require_features(without_totals(without_strays(table, known)))
    if not kind and not taxonomy and (found := as_intensities(table, further)):
        table, kind = found, found.kind
    if further:
        table = without_unmeasured(table, zeros_too=kind == "intensity")
    return Draft(replace(table, kind=kind or table.kind), known, kind, taxonomy)


def measured(draft: Draft, outcome: Outcome | None = None) -> Table:
    """Only measurements, each once, and of a known kind."""
    table = _require_features(_measurements(draft.table, draft.known, outcome))
    if len(table.features) < len(draft.table.features):
        table = without_totals(table, of_samples=False)  # one may have stood before the metadata
    table = _require_features(one_rank(table, draft.known))
    if draft.known.features:
        table = with_flawed_samples_blank(table)
    _require_numbers(table)
    table = with_kind(table, draft.kind)
    table = checked_intensities(table) if table.kind == "intensity" else table
    _require_no_negative(table, draft.known)
    if not draft.known.features:  # a new sample that far out is withheld, and stops no other
        _require_in_range(table)
    table = with_repeats_merged(table)
    return with_taxonomy(table, draft.taxonomy) if draft.taxonomy else table


def finished(draft: Draft, outcome: Outcome | None = None) -> Table:
    """The measurements, at the rank that was asked for."""
    if draft.is_finished:
        return draft.table
    return at_rank(measured(draft, outcome), draft.known.rank)


def read_table(
    path: PathLike,
    known: Known | None = None,
    kind: Kind | None = None,
    rank: str | None = None,
    taxonomy: PathLike | None = None,
) -> Table:
    """Samples by features. `kind` and `rank` override what the file suggests."""
    known = replace(known or Known(), rank=rank)
    lineages = read_taxonomy(Path(taxonomy)) if taxonomy else None
    return finished(drafted(recognised(Path(path), known), known, kind, lineages))
