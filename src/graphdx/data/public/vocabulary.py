"""The atlas's species and genera, and which of them any table's features count towards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Bools, Texts
from graphdx.data.taxa.lineages import Taxon
from graphdx.data.taxa.names import GENUS, SPECIES, current, key, without_suffix

# SILVA's and RDP's parts of a genus, and their name for two that 16S cannot tell apart.
_PART_OF_GENUS = re.compile(r" (?:\d+|sensu stricto(?: \d+)?|Shigella)$")


def _name(taxon: Taxon | None, rank: int) -> str:
    """As it is called today. GTDB's Blautia_A is a part of Blautia."""
    given = without_suffix(taxon.names[rank]) if taxon and len(taxon.names) > rank else ""
    return current(_PART_OF_GENUS.sub("", given) if rank == GENUS else given)


def _genus_of_species(taxon: Taxon) -> str:
    """A species that had no genus of its own may have been given one since."""
    renamed = key(_name(taxon, SPECIES)) != key(taxon.names[SPECIES])
    return _name(taxon, GENUS) or _name(taxon, SPECIES).split()[0] * renamed


@dataclass(frozen=True, eq=False)
class Vocabulary:
    names: Texts  # (k,) the species, then the genera
    is_species: Bools  # (k,)
    species: Mapping[str, int]  # places, by key
    genera: Mapping[str, int]
    genus_of: Mapping[int, int]  # each species' genus, if it has one

    @classmethod
    def of(cls, taxa: Iterable[Taxon]) -> "Vocabulary":
        taxa = sorted(taxa, key=lambda taxon: sum(map(bool, taxon.names)))  # the fullest is kept
        species = {key(name): t for t in taxa if (name := _name(t, SPECIES))}
        parents = {each: _genus_of_species(taxon) for each, taxon in species.items()}
        genera = {key(n): n for n in (*(_name(t, GENUS) for t in taxa), *parents.values()) if n}
        places = {each: place for place, each in enumerate(species)}
        columns = {each: place for place, each in enumerate(genera, len(species))}
        genus_of = {places[each]: columns[key(name)] for each, name in parents.items() if name}
        # A genus that was split off since, as Phocaeicola was, counts where the atlas has most of
        # its species.
        homes: dict[str, Counter[int]] = defaultdict(Counter)
        for each, taxon in species.items():
            if places[each] in genus_of:
                homes[key(_name(taxon, SPECIES).split()[0])][genus_of[places[each]]] += 1
        for each, counts in homes.items():
            home, most = counts.most_common(1)[0]
            if most > counts[columns.get(each, -1)]:
                columns[each] = home
        names = [*(taxon.names[SPECIES] for taxon in species.values()), *genera.values()]
        return cls(np.array(names), np.arange(len(names)) < len(species), places, columns, genus_of)

    def head_of_group(self, taxon: Taxon | None) -> int:
        """The species after which SILVA names "[Ruminococcus] gnavus group", or -1."""
        species, group, _ = _name(taxon, GENUS).partition(" group")
        return self.species.get(key(current(species)), -1) if group else -1

    def _places(self, taxon: Taxon | None) -> list[int]:
        genus = _name(taxon, GENUS)
        if (species := self.species.get(key(_name(taxon, SPECIES)))) is not None:
            places = [species, self.genus_of.get(species)]
        elif genus.endswith(" group"):
            places = [self.genus_of.get(self.head_of_group(taxon))]
        else:
            places = [self.genera.get(key(genus))]
        return [place for place in places if place is not None]

    def members(self, taxa: Iterable[Taxon | None]) -> csr_array:
        """(p, k) 1 where a feature is, or is part of, one of the atlas's taxa."""
        found = list(map(cache(self._places), taxa))
        columns = np.array([place for each in found for place in sorted(each)], int)
        ends = np.cumsum([0, *map(len, found)])
        return csr_array((np.ones(len(columns)), columns, ends), (len(found), len(self.names)))
