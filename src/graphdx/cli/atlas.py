"""`graphdx atlas`: the public cohorts, by disease. Listing them downloads nothing."""

import json
import shlex
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from graphdx.core.errors import InputError
from graphdx.data.public.catalogue import (
    PublicCohort,
    cohorts,
    cohorts_of,
    diseases,
    find_disease,
    sharing_people,
)

_FIELDS = (
    *("name", "disease", "technology", "rank", "cases", "controls", "source", "accession"),
    *("citation", "licence", "study", "half", "repeats", "flag", "counts"),
)


def _others(cohort: PublicCohort) -> list[str]:
    return [each.name for each in sharing_people(cohort.name) if each is not cohort]


def _record(cohort: PublicCohort) -> dict[str, Any]:
    fields = {name: getattr(cohort, name) for name in _FIELDS}
    return fields | {"shares_people_with": _others(cohort)}


def _counted(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"


def _size(listed: Sequence[PublicCohort]) -> str:
    studies = _counted(len({each.study for each in listed}), "study", "studies")
    return f"{_counted(len(listed), 'cohort', 'cohorts')} of {studies}"


def _lines(cohort: PublicCohort, in_full: bool) -> Iterator[str]:
    marks = ["flagged"] * bool(cohort.flag) + [f"repeats {cohort.repeats}"] * bool(cohort.repeats)
    yield (
        f"  {cohort.name:<24}{cohort.technology:<8}{cohort.cases:>4} cases{cohort.controls:>5} "
        f"controls  {', '.join(marks)}"
    ).rstrip()
    if in_full:
        yield f"      {cohort.citation}. Licence: {cohort.licence}."
        if others := _others(cohort):
            yield f"      Shares people with {', '.join(others)}."
        if cohort.flag:
            yield f"      {cohort.flag}"


def _write(name: str, folder: Path) -> None:
    if name not in cohorts():
        alike = [each for each in cohorts() if name.casefold() in each.casefold()]
        hint = f"Did you mean {' or '.join(alike[:4])}?" if alike else "`graphdx atlas` lists them."
        raise InputError(f"The atlas has no cohort {name!r}. {hint}")
    # Imported here, so that a listing is instant.
    from graphdx.data.public.export import export

    cohort = cohorts()[name]
    table, sheet = map(str, export(name, folder))
    print(*_lines(cohort, in_full=True), f"Wrote {table} and {sheet}. To use them:", sep="\n")
    files = shlex.join(["--table", table, "--samples", sheet])
    print(f"graphdx run {files} --label diagnosis --case {cohort.disease}")


def command(options: Namespace) -> int:
    if options.write:
        if options.disease or options.json:
            raise InputError("--write takes one cohort's name, and neither a disease nor --json.")
        _write(options.write, options.out or Path(options.write))
        return 0
    if options.out:
        raise InputError("--out is for --write COHORT. To save the list, redirect the output.")
    named = options.disease and find_disease(" ".join(options.disease))
    listed = cohorts_of(named.key) if named else list(cohorts().values())
    by_disease = {key: [each for each in listed if each.disease == key] for key in diseases()}
    by_disease = {key: its for key, its in by_disease.items() if its}
    if options.json:
        records = {
            key: {"name": diseases()[key].name, "cohorts": list(map(_record, its))}
            for key, its in by_disease.items()
        }
        print(json.dumps(records, indent=1))
        return 0
    for key, its in by_disease.items():
        print(f"{key}: {diseases()[key].name}, {_size(its)}")
        print(*(line for each in its for line in _lines(each, bool(named))), "", sep="\n")
    counting = sum(each.counts for each in listed)
    print(f"{_size(listed)}; {counting} neither flagged nor repeated. A study joins the cohorts")
    print("that share people." + " For citations and flags: graphdx atlas DISEASE" * (not named))
    return 0
