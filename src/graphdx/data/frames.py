"""A cohort from DataFrames, through the checks and the assembly that a user's files get."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from inspect import signature
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from graphdx.core.cohort import MAIN, Cohort
from graphdx.core.errors import InputError
from graphdx.core.files import PathLike
from graphdx.core.table import Kind
from graphdx.data.frame_parts import frame_edges, frame_sheet, frame_table, frame_taxonomy
from graphdx.data.readers.assembly import assembled, fit_to_run, labelled
from graphdx.data.readers.known import Known
from graphdx.data.readers.names import heading, listing
from graphdx.data.readers.roles import Roles
from graphdx.data.readers.table import Draft, drafted
from graphdx.data.studies.frames import by_study
from graphdx.data.studies.merging import Given, labelled_studies

_ARGUMENTS = {"group": "groups=", "continuous": "continuous=True", "samples": "labels"}


def as_arguments(message: str) -> str:
    """The readers' messages name the command's options."""
    message = re.sub(r"--also (.+?):(\w+)=FILE", r"kind={'\1': '\2'}", message)
    message = re.sub(r"--(graph|leave)-(score|names|out)", r"\1_\2=", message)
    message = re.sub(r"--kind (abundance|expression|intensity)", r"kind='\1'", message)
    return re.sub(r"(?<= )--([a-z]+)", lambda flag: _ARGUMENTS.get(flag[1], f"{flag[1]}="), message)


def _several(values: Any) -> list[Any]:
    if values is None:
        return []
    return (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )


def _evident_case(labels: pd.Series) -> list[Any]:
    found = labels.dropna().unique().tolist()
    # One of several studies may have only controls.
    return [True if pd.api.types.is_bool(found[0]) else 1] if found and set(found) <= {0, 1} else []


def _kinds(kind: Any, names: list[str]) -> Mapping[str, Kind | None]:
    """One kind is the first table's."""
    kinds = kind if isinstance(kind, Mapping) else {names[0]: kind}
    if not set(kinds) <= set(names) or not set(kinds.values()) <= {None, *get_args(Kind)}:
        raise InputError(
            f"kind={kind!r}: give one of {listing(get_args(Kind))}, or one for each table by name."
        )
    return kinds


def _drafts(
    tables: Any, known: Known, kind: Any, rank: str | None, taxonomy: Any, study: str
) -> dict[str, Draft]:
    named = dict(tables) if isinstance(tables, Mapping) and tables else {MAIN: tables}
    kinds = _kinds(kind, list(named))
    drafts: dict[str, Draft] = {}
    for name, frame in named.items():
        path = Path((study or "table") if len(named) == 1 else f"table {name!r}")
        table = frame_table(path, frame, known)
        if drafts:
            drafts[str(name)] = drafted(table, known, kinds.get(name), further=True)
        else:
            lineages = None if taxonomy is None else frame_taxonomy(taxonomy)
            drafts[str(name)] = drafted(table, replace(known, rank=rank), kinds.get(name), lineages)
    return drafts


def frame_roles(
    names: Mapping[str, list[str]],
    labels: pd.Series,
    case: Any,
    control: Any,
    classes: Any,
    continuous: bool,
) -> Roles:
    if case is None and classes is None and not continuous:
        case = _evident_case(labels)
    one = {part: columns[0] for part, columns in names.items()}
    return Roles(
        label=one["labels"],
        case=_several(case),
        control=_several(control),
        classes=_several(classes),
        continuous=continuous,
        group=one.get("groups"),
        cohort=one.get("cohort"),
        site=one.get("site"),
        covariates=names.get("covariates", ()),
    )


def _from_frames(
    table: Any,
    labels: pd.Series,
    *,
    case: Any = None,
    control: Any = None,
    classes: Any = None,
    continuous: bool = False,
    groups: pd.Series | None = None,
    cohort: pd.Series | None = None,
    site: pd.Series | None = None,
    covariates: pd.DataFrame | pd.Series | None = None,
    sheet: pd.DataFrame | None = None,
    kind: Kind | Mapping[str, Kind] | None = None,
    rank: str | None = None,
    taxonomy: pd.DataFrame | pd.Series | None = None,
    graph: Any = None,
    graph_score: float | None = None,
    graph_names: PathLike | None = None,
    studies: Any = None,
) -> Cohort:
    parts = {"labels": labels, "groups": groups, "cohort": cohort, "site": site}
    parts |= {"covariates": covariates, "sheet": sheet, "taxonomy": taxonomy, "table": table}
    read = {}
    for name, own in by_study(parts, studies).items():
        frames, lineages = own.pop("table"), own.pop("taxonomy")
        grid, names = frame_sheet(own)
        roles = frame_roles(names, own["labels"], case, control, classes, continuous)
        # A Series called 0 was never named, and says nothing of the table's column 0.
        named = [name for name in (roles.label, roles.group) if name and not name.isdecimal()]
        headings = set(map(heading, named))
        known = Known(samples=set(grid.column(0)), role_headings=headings)
        drafts = _drafts(frames, known, kind, rank, lineages, name)
        read[name] = Given(next(iter(drafts.values())), grid, roles)
    if len(read) > 1:
        found, whole = labelled_studies(read, {}, MAIN, isinstance(labels, pd.Series))
    else:
        found, whole = labelled(drafts, grid, roles)
    edges = frame_edges(graph, whole.features, graph_score, graph_names)
    return fit_to_run(assembled(found, roles, edges), "labels")


def cohort_from_frames(table: Any, labels: Any, **options: Any) -> Cohort:
    """The options are those of `_from_frames`, which docs/python-api.md describes."""
    known = list(signature(_from_frames).parameters)[2:]
    for name in sorted(options.keys() - known):
        close = get_close_matches(name, known, 1)
        advice = f"Did you mean {close[0]!r}?" if close else f"Choose from: {listing(known, 20)}."
        raise InputError(f"There is no option {name!r}. {advice}")
    try:
        return _from_frames(table, labels, **options)
    except InputError as error:
        raise InputError(as_arguments(str(error))) from None
