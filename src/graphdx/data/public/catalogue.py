"""What is known of the public cohorts without a download: the tables in `resources/atlas/`."""

import csv
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Literal

from graphdx.core.errors import InputError
from graphdx.paths import RESOURCES

Source = Literal["cmd3", "li2023"]
Half = Literal["development", "held_out"]

TAXA = "cmd3_taxa.rda"
_COMPILED_BY = {
    "cmd3": "profiles from curatedMetagenomicData 3",
    "li2023": "profiles from Li et al. 2023, Gut Microbes 15:2205386",
}


@dataclass(frozen=True)
class Disease:
    key: str
    name: str
    aliases: tuple[str, ...]
    part_of: str  # the key of a wider disease, as ibd is for cd


@dataclass(frozen=True)
class PublicCohort:
    name: str
    source: Source
    disease: str  # a key of `diseases()`
    technology: Literal["16S", "shotgun"]
    cases: int
    controls: int
    accession: str  # its BioProject, where known
    # Each recruitment that it drew on. Two cohorts with one in common share people.
    people: frozenset[str]
    # The unit of independence: all cohorts that share people, directly or through others.
    study: str
    half: Half  # only the studies of the development half may be used to choose a model
    repeats: str  # the cohort that has the same cases, and counts in its place
    flag: str  # why its own cross-validation cannot be trusted
    file: str
    part: str  # its name in that file
    paper: str

    @property
    def rank(self) -> str:
        return "genus" if self.technology == "16S" else "species"

    @property
    def counts(self) -> bool:
        """Whether it is part of a headline mean."""
        return not (self.repeats or self.flag)

    @property
    def citation(self) -> str:
        return f"{self.paper or self.accession}; {_COMPILED_BY[self.source]}"

    @property
    def licence(self) -> str:
        return pinned()[self.file]["licence"]

    @property
    def files(self) -> dict[str, dict[str, str]]:
        """All that it is read from, each with its url, sha256 and licence."""
        names = [f"taxid_{self.rank}_names.csv"] if self.source == "li2023" else []
        return {name: pinned()[name] for name in (self.file, TAXA, *names)}


def _rows(table: str) -> list[dict[str, str]]:
    with (RESOURCES / f"atlas/{table}.tsv").open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def _items(cell: str) -> list[str]:
    return cell.split("; ") if cell else []


@cache
def pinned() -> dict[str, dict[str, str]]:
    return {row.pop("file"): row for row in _rows("files")}


@cache
def diseases() -> dict[str, Disease]:
    return {
        row["key"]: Disease(row["key"], row["name"], tuple(_items(row["aliases"])), row["part_of"])
        for row in _rows("diseases")
    }


@cache
def cohorts() -> dict[str, PublicCohort]:
    def record(row: dict[str, str]) -> PublicCohort:
        counts = {key: int(row[key]) for key in ("cases", "controls")}
        return PublicCohort(**row | counts | {"people": frozenset(_items(row["people"]))})  # type: ignore[arg-type]

    return {row["name"]: record(row) for row in _rows("cohorts")}


@cache
def people_of_datasets() -> dict[str, frozenset[str]]:
    """For graphdx's other datasets, the recruitments that they share with the atlas."""
    return {row["dataset"]: frozenset(_items(row["people"])) for row in _rows("datasets")}


def sharing_people(name: str) -> list[PublicCohort]:
    """The cohorts that have people of this cohort or dataset, itself among them."""
    people = (
        cohorts()[name].people if name in cohorts() else people_of_datasets().get(name, frozenset())
    )
    return [each for each in cohorts().values() if each.people & people]


def _spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def find_disease(text: str) -> Disease:
    """By its key or any of its names, whatever the case and punctuation."""
    for disease in diseases().values():
        if _spelling(text) in map(_spelling, (disease.key, disease.name, *disease.aliases)):
            return disease
    raise InputError(
        f"The atlas has no disease {text!r}. Choose from: {', '.join(diseases())}. "
        "`graphdx atlas` gives their names."
    )


def forms_of(disease: str) -> list[str]:
    """A disease's key, and those of its forms."""
    return [each.key for each in diseases().values() if disease in (each.key, each.part_of)]


def cohorts_of(disease: str) -> list[PublicCohort]:
    return [each for each in cohorts().values() if each.disease in forms_of(disease)]


def find_cohorts(text: str) -> list[str]:
    """Those of a name or a BioProject, whatever the case and punctuation."""
    found = [
        each.name
        for each in cohorts().values()
        for names in [(each.name, each.accession, each.part.partition(":")[0])]
        if _spelling(text) in map(_spelling, filter(None, names))
    ]
    if not found:
        near = get_close_matches(text, cohorts(), 3)
        hint = f"Did you mean {' or '.join(near)}? " * bool(near)
        raise InputError(
            f"The atlas has no study named {text!r}. {hint}`graphdx atlas` lists them; some go by "
            "their first author alone, and not by their BioProject."
        )
    return found
