"""Which of a cohort's tables has gut taxa that the atlas knows, or why none has."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats, Ints, Texts
from graphdx.core.cohort import Cohort
from graphdx.core.errors import Declined
from graphdx.core.preprocessing import profiles
from graphdx.core.table import Table
from graphdx.data.public.studies import Atlas, taxa_of
from graphdx.data.readers.names import listing
from graphdx.data.taxa.lineages import Taxon
from graphdx.data.taxa.meeting import mean_shares
from graphdx.models.public.score import TaxonView

_LEAST_NAMED = 0.25
# Of the genera that most stool samples have, so many must be above a trace in the mean sample,
# which rules out the mouth; and they must be so much of the median one, which rules out skin.
_USUAL_GENERA, _FEWEST_USUAL, _TRACE, _LEAST_USUAL = 20, 7, 0.001, 0.4


@dataclass(frozen=True, eq=False)
class SharedTaxa:
    view: TaxonView  # onto the whole vocabulary
    shares: csr_array  # (n, k)
    named: float  # the share of the mean sample that is in the atlas's genera
    features: Texts  # (p,) the table's, as the cohort names them
    heads: Ints  # (p,) see `Vocabulary.head_of_group`
    abundance: Floats  # (p,) in the mean sample


def in_atlas_terms(table: Table, atlas: Atlas) -> tuple[csr_array, csr_array, list[Taxon | None]]:
    """The (p, k) features of each taxon, each sample's (n, k) relative abundances, and what each
    feature is."""
    members = atlas.vocabulary.members(taxa := taxa_of(table))
    return members, csr_array(profiles(table.values, "abundance")) @ members, taxa


def _require_gut(shares: csr_array, atlas: Atlas) -> None:
    genera = np.flatnonzero(~atlas.vocabulary.is_species)
    of_genera = profiles(shares[:, genera], "abundance")
    usual = np.argsort(-atlas.prevalence[genera], kind="stable")[:_USUAL_GENERA]
    means, typical = of_genera.mean(axis=0), np.median(of_genera[:, usual].sum(axis=1))
    found = np.count_nonzero(means[usual] >= _TRACE)
    if found < _FEWEST_USUAL or typical < _LEAST_USUAL:
        leading = atlas.vocabulary.names[genera[np.argsort(-means, kind="stable")[:3]]]
        raise Declined(
            "The public studies are of the human gut, and these communities are unlike it: they "
            f"are led by {listing(leading, 3)}. Of the gut's {len(usual)} commonest genera, "
            f"{found} are above a trace, and all together are {typical:.0%} of a typical sample."
        )


def _of_table(table: Table, first: int, names: Texts, atlas: Atlas) -> SharedTaxa:
    if table.kind != "abundance":
        kind = table.kind.replace("_", " ")
        raise Declined(
            f"The public studies have abundances of gut taxa, and this table was read as {kind}. "
            "If it has taxa, give their counts or shares, with no logarithm or other transform."
        )
    members, shares, taxa = in_atlas_terms(table, atlas)
    if not members.nnz:
        raise Declined(
            "The public studies have gut species and genera, and no feature here is one: they are "
            f"{listing(table.features[:3], 3)} and so on. OTUs and sequences need --taxonomy, and "
            "ranks above the genus will not do."
        )
    abundance = mean_shares(table.values)
    named = float(abundance @ (members.sum(axis=1) > 0))
    if named < _LEAST_NAMED:
        raise Declined(
            f"The table overlaps too little with the public studies: {named:.0%} of its abundance "
            f"is in their gut species and genera, and {_LEAST_NAMED:.0%} is needed."
            + " OTUs and sequences need --taxonomy."
            * ("lineage" not in table.annotations)
        )
    _require_gut(shares, atlas)
    heads = np.array(list(map(cache(atlas.vocabulary.head_of_group), taxa)))
    return SharedTaxa(TaxonView(first, members), shares, named, names, heads, abundance)


def shared_taxa(cohort: Cohort, atlas: Atlas) -> SharedTaxa:
    """The first table that will do. If none does, the first one's reason is given."""
    first, reasons = 0, []
    for table in cohort.tables.values():
        end = first + len(table.features)
        try:
            return _of_table(table, first, cohort.features[first:end], atlas)
        except Declined as reason:
            reasons.append(reason)
        first = end
    raise reasons[0]
