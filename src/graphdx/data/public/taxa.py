"""Names and lineages for the sources' features, so that one taxon has one name in both."""

import csv
import warnings
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

_RANKS = ("superkingdom", "phylum", "class", "order", "family", "genus")


class Named(NamedTuple):
    name: str
    lineage: str


def read_r(path: Path) -> dict[str, Any]:
    import rdata  # Slow to import, and needed only until the cohorts are stored.

    # Bioconductor's classes are unknown to rdata, and their plain contents are what we want.
    with warnings.catch_warnings(action="ignore"):
        return rdata.read_rda(path)


def _leaf(lineage: str) -> Named:
    return Named(lineage.rpartition(";")[2][3:], lineage)


class Taxonomy:
    """Species as MetaPhlAn 3 names them, and genera as NCBI does."""

    def __init__(self, path: Path) -> None:
        found = read_r(path)
        names, taxids = found["rowDataLong"].listData, found["rowDataNCBI"].listData
        species = [_leaf(str(each).replace("|", ";")) for each in found["rowDataLong"].rownames]
        genera = [
            _leaf(";".join(f"{r}__{name}" for r, name in zip("kpcofg", row, strict=True) if name))
            for row in zip(*(names[rank] for rank in _RANKS), strict=True)
        ]
        self._by_taxid = {
            str(taxid): taxon
            for rank, taxa in (("species", species), ("genus", genera))
            for taxid, taxon in zip(np.ma.filled(taxids[rank], 0), taxa, strict=True)
        }
        self._species = {each.name: each for each in species}
        parents = (_leaf(each.lineage.rpartition(";")[0]) for each in species)
        self._parents = {each.name: each for each in parents}
        self._genera = {each.name: each for each in genera if ";g__" in each.lineage}

    def species(self, name: str) -> Named:
        name = "_".join(name.replace("[", "").replace("]", "").replace("sp. ", "sp ").split())
        genus = name.partition("_")[0]
        parent = self._parents.get(genus) or self._genera.get(genus)
        lineage = f"{parent.lineage};s__{name}" if parent else f"s__{name}"
        return self._species.get(name, Named(name, lineage))

    def of_taxid(self, taxid: str, name: str, rank: str) -> Named:
        """`name` is NCBI's, or empty. A taxid that nobody names stays a number."""
        if taxid in self._by_taxid:
            return self._by_taxid[taxid]
        if not name:
            return Named(f"taxid_{taxid}", "")
        if rank == "species":
            return self.species(name)
        return self._genera.get(name, Named(name, f"g__{name}"))


taxonomy = cache(Taxonomy)


@cache
def names_of_taxids(path: Path) -> dict[str, str]:
    with path.open(encoding="utf-8") as stream:
        return {row["taxid"]: row["taxname"] for row in csv.DictReader(stream)}
