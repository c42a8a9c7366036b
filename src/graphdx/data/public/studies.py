"""Every public cohort in one vocabulary, and those of a disease with each person once."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, vstack

from graphdx.core.arrays import Floats, Ints, Texts
from graphdx.core.cohort import Cohort
from graphdx.core.preprocessing import profiles
from graphdx.core.table import Table
from graphdx.data.download import fetch
from graphdx.data.public.catalogue import TAXA, PublicCohort, cohorts, pinned
from graphdx.data.public.loading import load
from graphdx.data.public.taxa import names_of_taxids, taxonomy
from graphdx.data.public.vocabulary import Vocabulary
from graphdx.data.taxa.features import Features
from graphdx.data.taxa.lineages import Taxon, parse
from graphdx.data.taxa.names import SPECIES

_TAXID = re.compile(r"(?:ncbi(?:taxon)?|x)?[\W_]*(?:taxid|txid)?[\W_]*(\d+)", re.IGNORECASE)
# Faecalibacterium's is 216851. Numbers that all lie below this only count the features.
_HIGH_TAXID = 100_000


@dataclass(frozen=True, eq=False)
class Study:
    """One public cohort, or several that have the same controls."""

    entries: tuple[PublicCohort, ...]
    shares: csr_array  # (n, k) relative abundance of the vocabulary's taxa
    labels: Ints
    samples: Texts
    subjects: Texts

    @property
    def name(self) -> str:
        return " + ".join(each.name for each in self.entries)

    @property
    def has_species(self) -> bool:
        return self.entries[0].rank == "species"


def _joined(parts: list[Study]) -> Study:
    samples = np.concatenate([each.samples for each in parts])
    once = np.flatnonzero(~pd.Index(samples).duplicated())
    return Study(
        tuple(entry for each in parts for entry in each.entries),
        vstack([each.shares for each in parts], format="csr")[once],
        np.concatenate([each.labels for each in parts])[once],
        samples[once],
        np.concatenate([each.subjects for each in parts])[once],
    )


def _file(name: str) -> Path:
    return fetch(name, pinned()[name]["url"], pinned()[name]["sha256"])


def _by_taxid(taxids: list[str]) -> list[Taxon | None]:
    known = taxonomy(_file(TAXA))
    species, genera = (names_of_taxids(_file(f"taxid_{r}_names.csv")) for r in ("species", "genus"))
    ranks = ["species" if each in species else "genus" for each in taxids]
    names = [species.get(each) or genera.get(each, "") for each in taxids]
    return [parse(each.lineage) for each in map(known.of_taxid, taxids, names, ranks)]


def taxa_of(table: Table) -> list[Taxon | None]:
    """Numbers without lineages are taken for NCBI's taxids. Few amplicons can be told to the
    species, so a table has species only if that is its rank."""
    features = Features(table.features, table.annotations.get("lineage"))
    taxids = [found[1] if (found := _TAXID.fullmatch(name)) else "" for name in table.features]
    annotated = features.lineages is not None and features.lineages.astype(bool).any()
    numbers = [int(each) for each in taxids if each]
    if not annotated and 2 * len(numbers) > len(taxids) and max(numbers) > _HIGH_TAXID:
        return _by_taxid(taxids)
    rank = min(features.rank or 0, SPECIES)
    return [taxon and taxon.at(rank) for taxon in features.taxa]


@dataclass(frozen=True, eq=False)
class Atlas:
    vocabulary: Vocabulary
    cohorts: Mapping[str, Study]

    @classmethod
    def of(cls, given: Mapping[PublicCohort, Cohort]) -> "Atlas":
        lineages = [each.main.annotations["lineage"] for each in given.values()]
        known = np.unique(np.concatenate(lineages))
        taxa = list(map(parse, known.tolist()))
        vocabulary = Vocabulary.of(filter(None, taxa))
        members, studies = vocabulary.members(taxa), {}
        for (entry, cohort), own in zip(given.items(), lineages, strict=True):
            shares = profiles(csr_array(cohort.values), "abundance")
            shares = shares @ members[np.searchsorted(known, own)]
            about = cohort.labels, cohort.samples, cohort.subjects
            studies[entry.name] = Study((entry,), shares, *about)
        return cls(vocabulary, studies)

    @cached_property
    def prevalence(self) -> Floats:
        """(k,) the mean over the cohorts that could have a taxon."""
        found = np.sum([(each.shares > 0).mean(axis=0) for each in self.cohorts.values()], axis=0)
        with_species = max(sum(each.has_species for each in self.cohorts.values()), 1)
        return found / np.where(self.vocabulary.is_species, with_species, len(self.cohorts))

    def sharing_people(self, names: Iterable[str]) -> list[str]:
        """These cohorts, and all that have people of theirs."""
        people = {name: each.entries[0].people for name, each in self.cohorts.items()}
        theirs = frozenset().union(*(people[name] for name in names))
        return sorted(name for name in people if people[name] & theirs)

    def studies(self, diseases: Collection[str], without: Iterable[str] = ()) -> list[Study]:
        """Those that count as evidence: none that is flagged, and nobody twice."""
        groups: dict[tuple[str, frozenset[str]], list[Study]] = {}
        for name in sorted(self.cohorts.keys() - set(without)):
            (entry,) = self.cohorts[name].entries
            if entry.counts and entry.disease in diseases:
                groups.setdefault((entry.source, entry.people), []).append(self.cohorts[name])
        return list(map(_joined, groups.values()))


@cache
def atlas() -> Atlas:
    """Downloads what is missing."""
    return Atlas.of({entry: load(name) for name, entry in cohorts().items()})
