"""Whether a device learns what the CPU learns in float32."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from graphdx.core.link import Link
from graphdx.methods.gnn.setup import Setup
from speed.contest import PLAIN, with_peer
from speed.workload import NETWORKS, Posed, Workload

# On the mean difference of the predictions: Adam lets rounding move a few of them far.
TOLERANCES = {"float32": 0.001, "bfloat16": 0.025}
LINKS = (Link(), Link.of_classes(3), Link("continuous", (), 1.0, 0.8))
_CPU = Setup.create(precision="float32")
_BRIEF = replace(NETWORKS["GraphSAGE"], epochs=5)


class Check(NamedTuple):
    case: str
    passed: bool
    found: str


def agreement(case: str, work: Workload, setup: Setup, last: int = 2) -> Check:
    """The device trains all splits at once, and the CPU the last few."""
    try:
        theirs = work.probabilities(setup)[-last:]
    except RuntimeError as error:
        return Check(f"{case}, {setup.precision}", False, str(error).partition("\n")[0])
    expected = replace(work, splits=work.splits[-last:]).probabilities(_CPU)
    gap = np.abs(np.concatenate(theirs) - np.concatenate(expected)).mean()
    passed = bool(gap < TOLERANCES[setup.precision])
    return Check(f"{case}, {setup.precision}", passed, f"mean difference {gap:.1e}")


def _relabelled(posed: Posed, link: Link) -> Posed:
    labels = posed.graph.labels
    if link.task != "binary":
        labels = labels * (1 + np.arange(len(labels)) % 2)
    return posed._replace(graph=replace(posed.graph, labels=labels, link=link))


def engine_checks(splits: Sequence[Posed], setup: Setup) -> Iterator[Check]:
    """Boosting has one round: a call that rounding turns would change every later bootstrap."""
    methods = {"single": 1, "bagging": 3, "boosting": 1}
    for architecture, method, link in product(("graphsage", "gcn", "no_graph"), methods, LINKS):
        if (method, link.task) != ("boosting", "continuous"):
            layers = 3 if method == "single" else 2
            network = replace(
                _BRIEF, architecture=architecture, layers=layers, outputs=link.outputs
            )
            posed = [_relabelled(each, link) for each in splits]
            work = Workload(network, method, methods[method], posed)
            yield agreement(f"{architecture}, {method}, {link.task}", work, setup)


def peer_checks(splits: Sequence[Posed], setup: Setup, peer: str) -> Iterator[Check]:
    """With every neighbour sampled, since a peer draws its own."""
    if peer in PLAIN or setup.precision == "float32":
        most = max(each.graph.core for each in splits)
        every = [each._replace(graph=replace(each.graph, fanouts=(most, most))) for each in splits]
        for architecture in ("graphsage", "gcn"):
            work = Workload(replace(_BRIEF, architecture=architecture), "bagging", 2, every)
            yield agreement(f"the peer {peer}, {architecture}", work, with_peer(setup, peer))
