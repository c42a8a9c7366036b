"""A graph that joins each taxon to a few of its closest relatives, and the clades."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, takewhile

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Ints, Texts
from graphdx.methods.feature_graphs.edges import undirected

# A genus of 200 OTUs would be a clique of 19,900 edges. Joining only features this many
# places apart in taxonomic order keeps every degree within twice that.
REACH = 2
_UNNAMED = re.compile(r"([a-z]__)?(unclassified|unassigned|unknown|na)?", re.IGNORECASE)


def _named_ranks(lineage: str) -> list[str]:
    ranks = (rank.strip() for rank in lineage.split(";"))
    return list(takewhile(lambda rank: not _UNNAMED.fullmatch(rank), ranks))


def _shared_ranks(first: list[str], second: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))


def taxonomy_edges(lineages: Texts) -> Ints:
    """Join two features if one has no closer relative, and they share more than the kingdom."""
    ranks = [_named_ranks(lineage) for lineage in lineages]
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    shared = {
        (a, b): _shared_ranks(ranks[a], ranks[b])
        for step in range(1, REACH + 1)
        for a, b in zip(order, order[step:], strict=False)
    }
    closest = np.zeros(len(ranks), dtype=int)
    for pair, depth in shared.items():
        np.maximum.at(closest, list(pair), depth)
    return undirected(
        [pair for pair, depth in shared.items() if depth > 1 and depth in closest[list(pair)]]
    )


def membership(groups: Iterable[Sequence[int]], features: int) -> csr_array:
    """(features, groups) of the distinct groups that have several features, and not all."""
    distinct = sorted({tuple(sorted(each)) for each in groups if 1 < len(each) < features})
    rows = np.fromiter(chain.from_iterable(distinct), int)
    columns = np.repeat(np.arange(len(distinct)), [len(each) for each in distinct])
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=(features, len(distinct)))


def clade_members(lineages: Texts) -> csr_array:
    """The `membership` of the named clades below the kingdom."""
    clades = defaultdict(list)
    for feature, lineage in enumerate(lineages):
        ranks = tuple(_named_ranks(lineage))
        for depth in range(2, len(ranks) + 1):
            clades[ranks[:depth]].append(feature)
    return membership(clades.values(), len(lineages))
