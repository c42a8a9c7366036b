"""Extra trees with each of four graphs, with that graph shuffled, and with none.

A graph of taxa gives groups, whose summed abundances become further features.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats, Texts
from graphdx.data.download import fetch
from graphdx.data.public.catalogue import TAXA, pinned
from graphdx.data.public.loading import load
from graphdx.data.public.taxa import read_r
from graphdx.methods.feature_graphs.taxonomy import clade_members, membership
from graphdx.models.clades import taxa_kept, with_sums
from graphdx.models.extra_trees import grown, without_clades
from graphdx.models.problem import Problem

GRAPHS = ("proximities", "co-abundance", "phylogeny", "taxonomy")
PARTNERS = 4


@cache
def _ancestors() -> dict[str, list[int]]:
    """The nodes above each species of MetaPhlAn 3's tree. A genus stands at its first species."""
    path = fetch(TAXA, pinned()[TAXA]["url"], pinned()[TAXA]["sha256"])
    tree = read_r(path)["phylogeneticTree"]
    parent = {child: above for above, child in tree["edge"].tolist()}
    found: dict[str, list[int]] = {}
    for node, label in enumerate(tree["tip.label"], 1):
        line = [node]
        while line[-1] in parent:
            line.append(parent[line[-1]])
        found |= {rank[3:]: line for rank in label.split("|")[-2:] if rank[3:] not in found}
    return found


def phylogeny(taxa: Texts) -> csr_array:
    below = defaultdict(list)
    for place, taxon in enumerate(taxa):
        for node in _ancestors().get(taxon, ()):
            below[node].append(place)
    return membership(below.values(), len(taxa))


@cache
def _standard_ranks(name: str) -> pd.DataFrame:
    cohort = load(name)
    ranks = pd.DataFrame(cohort.profiles(), columns=cohort.features).rank()
    return ((ranks - ranks.mean()) / ranks.std()).fillna(0)


@cache
def co_abundance(taxa: tuple[str, ...], cohorts: tuple[str, ...]) -> csr_array:
    """Each taxon with those that correlate most with it within these cohorts."""
    ranks = np.vstack([_standard_ranks(c).reindex(columns=taxa, fill_value=0) for c in cohorts])
    products = ranks.T @ ranks
    closest = np.argsort(-products, axis=1)[:, : 1 + PARTNERS]
    groups = (each[row[each] > 0].tolist() for each, row in zip(closest, products, strict=True))
    return membership(groups, len(taxa))


def _through_proximities(problem: Problem) -> Iterator[Floats]:
    """A sample's answer, averaged with the out-of-bag answers of those that share its leaves."""
    train, test = problem.split.train, problem.split.test
    forest, drawn = grown(problem, train)
    numbered = replace(forest, case_share=np.arange(len(forest.left), dtype=float))
    leaves = numbered.votes(problem.features).astype(int)
    votes = forest.case_share[leaves]
    own, known = votes[test].mean(axis=1), votes[train].mean(axis=1, where=drawn.T == 0)
    proximity = (leaves[test][:, None] == leaves[train]).sum(axis=2)
    proximity = proximity / proximity.sum(axis=1, keepdims=True)
    yield own
    yield (own + proximity @ known) / 2
    shuffled = np.random.default_rng(problem.seed).permutation(known)
    yield (own + proximity @ shuffled) / 2


def answers(problem: Problem, graph: str, others: tuple[str, ...]) -> Iterator[Floats]:
    """For the test samples: without the graph, with it, and with it shuffled.

    Co-abundance is learned from the cohorts `others`.
    """
    if graph == "proximities":
        yield from _through_proximities(problem)
        return
    cohort, kept = problem.cohort, taxa_kept(problem)
    if graph == "co-abundance":
        members = co_abundance(tuple(cohort.features[kept]), others)
    elif graph == "phylogeny":
        members = phylogeny(cohort.features[kept])
    else:
        members = clade_members(cohort.annotations["lineage"][kept])
    order = np.random.default_rng(problem.seed).permutation(len(kept))
    for given in (members[:, :0], members, members[order]):
        predictor = with_sums(problem, given, without_clades).predictor
        yield predictor.predict(cohort.values[problem.split.test])
