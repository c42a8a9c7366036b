"""Distances and the five perc_val graphs, beside scikit-learn's nearest-neighbour graph."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.neighbors import NearestNeighbors

from graphdx.core.arrays import Bools, Floats, Ints, Texts
from graphdx.core.cohort import Cohort
from graphdx.data.gaussian import simulate_expression
from graphdx.methods.sample_graphs.distances import DISTANCES, neighbour_ranks
from graphdx.methods.sample_graphs.md_graph import md_graph, neighbour_counts
from speed.cohorts import public_cohort
from speed.timing import Timing, in_turns


def _ours(samples: Floats, distance: str, counts: list[Ints], names: Texts) -> list[Bools]:
    ranks = neighbour_ranks(samples, distance, names)
    return [md_graph(ranks, tau) for tau in counts]


def _scikit_learns(samples: Floats, distance: str, counts: list[Ints]) -> list:
    """One search for the largest size, sliced for the others."""
    search = NearestNeighbors(n_neighbors=max(map(int, counts)), metric=distance)
    nearest, graphs = search.fit(samples).kneighbors(return_distance=False), []
    for tau in counts:
        picked = np.zeros((len(samples),) * 2, dtype=bool)
        np.put_along_axis(picked, nearest[:, :tau], True, axis=1)
        graphs.append(picked | picked.T)
    return graphs


def beside_peer(name: str, cohort: Cohort) -> Iterator[Timing]:
    samples = cohort.profiles()
    counts = [neighbour_counts(perc_val, len(samples)) for perc_val in (5, 10, 15, 20, 25)]
    for distance in DISTANCES:
        work = samples, distance, counts
        _ours(samples[:2], distance, [], cohort.samples[:2])  # loads the compiled loop
        works: list[Callable[[], Any]] = [
            partial(_ours, *work, cohort.samples),
            partial(_scikit_learns, *work),
        ]
        if distance != "manhattan":
            works.append(partial(np.matmul, samples, samples.T))
        timed = in_turns(dict(enumerate(works)), repeats=9, enough=1).values()
        (seconds, ours), (peer_seconds, theirs), *product = timed
        pairs = zip(ours, theirs, strict=True)
        differing = sum(np.count_nonzero(a != b) for a, b in pairs) // 2
        note = f"{differing} of {sum(map(np.count_nonzero, ours)) // 2:,} edges differ"
        note += "".join(f"; `X @ X.T` alone takes {alone:.2g} s" for alone, _ in product)
        case = f"Five MD-graphs, {name}, {distance}"
        yield Timing(case, "cpu", seconds, "One `kneighbors` call", peer_seconds, note=note)


def cases() -> Iterator[Timing]:
    yield from beside_peer("`ibd`", public_cohort("ibd"))
    yield from beside_peer("4,000 by 500", simulate_expression(samples=4000, genes=500))
