"""`graphdx inspect`: how a table and its sample sheet are read."""

import json
from argparse import Namespace
from typing import Any

from graphdx.cli.cohort_options import given
from graphdx.core.cohort import Cohort
from graphdx.core.errors import InputError
from graphdx.core.target import Target
from graphdx.data.readers.entry import Entry
from graphdx.data.readers.matrix import Table
from graphdx.data.readers.names import abridged, listing
from graphdx.data.readers.own_cohort import given_edges, read_entry, read_files
from graphdx.data.readers.table import finished
from graphdx.data.structure.grouping import require_enough_groups


def _about_target(target: Target) -> dict[str, Any]:
    counts = {name: int((target.values == n).sum()) for n, name in enumerate(target.classes)}
    if target.task == "binary":
        return {"cases": counts["case"], "controls": counts["control"]}
    return {"labelled": len(target.values)} | ({"classes": counts} if counts else {})


def _about_cohort(cohort: Cohort) -> dict[str, Any]:
    notes = list(cohort.about["notes"])
    try:
        require_enough_groups(cohort)
    except InputError as error:
        notes.append(f"`graphdx run` would refuse this cohort. {error}")
    return {
        **_about_target(cohort.target),
        "subjects": len(set(cohort.subjects.tolist())),
        **cohort.about["left_out"],
        "notes": notes,
    }


def _about_table(table: Table) -> dict[str, Any]:
    return {
        "format": table.format,
        "kind": table.kind,
        "samples": len(table.samples),
        "features": len(table.features),
        "total": float(table.values.sum()),
        "sample_ids": table.samples.tolist(),
        "feature_ids": table.features.tolist(),
    }


def _describe(entry: Entry) -> dict[str, Any]:
    if entry.samples or entry.name_an_outcome or len(entry.studies) > 1:
        cohort, table = read_entry(entry)
        return _about_table(table) | _about_cohort(cohort)
    table, *further = map(finished, read_files(entry)[0].values())
    table.require_no_empty_sample()
    notes = [*table.notes, *(f"{each.path}: {note}" for each in further for note in each.notes)]
    if edges := given_edges(entry, table):
        notes.append(edges.note)
    return _about_table(table) | {"notes": notes}


def _with_table(options: Namespace) -> None:
    """In `inspect --samples SHEET TABLE`, the option has taken both files."""
    for files in (options.samples, options.taxonomy):
        if not options.table and len(files or ()) > 1:
            options.table = [files.pop()]
    if not options.table:
        raise InputError("Name the table: graphdx inspect TABLE.")


def command(options: Namespace) -> int:
    _with_table(options)
    facts = _describe(Entry(**given(options)))
    if options.json:
        print(json.dumps(facts, indent=1))
        return 0
    notes = facts.pop("notes")
    for name, fact in facts.items():
        if name.endswith("_ids"):
            print(f"{name.replace('_ids', ' IDs'):12} {listing(map(abridged, fact), 4)}")
        elif not isinstance(fact, list | dict):
            print(f"{name:12} {fact if isinstance(fact, str) else format(fact, ',.15g')}")
    print("", *notes, sep="\n")
    return 0
