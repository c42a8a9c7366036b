"""The work of a GNN row: an ensemble on each of some leak-free splits, up to its test AUC."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from graphdx.core.arrays import Floats, Ints
from graphdx.core.cohort import Cohort
from graphdx.core.metrics import auc
from graphdx.core.preprocessing import fit_preprocessing
from graphdx.core.protocols import PROTOCOLS
from graphdx.core.splits import monte_carlo_split
from graphdx.methods.gnn.ensembles import train
from graphdx.methods.gnn.network import Graph, Network
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup
from graphdx.methods.sample_graphs.distances import neighbour_ranks
from graphdx.methods.sample_graphs.split_graphs import SplitGraphs

# The workflow's defaults, fixed here so that results stay comparable and no config is read.
NETWORKS = {
    "GraphSAGE": Network("graphsage", 2, 32, epochs=20, learning_rate=0.005, weight_decay=0),
    "GCN": Network("gcn", 2, 32, epochs=50, learning_rate=0.005, weight_decay=0),
}


class Posed(NamedTuple):
    graph: Graph
    test_labels: Ints


class Outcome(NamedTuple):
    predicted: Floats  # for the test samples
    truth: Ints
    steps: int  # of training, over all members

    @property
    def auc(self) -> float:
        return auc(self.truth, self.predicted)


@dataclass(frozen=True)
class Workload:
    network: Network
    method: str
    members: int
    splits: Sequence[Posed]

    def trained(self, setup: Setup) -> list[Outcome]:
        graphs, outcomes = (each.graph for each in self.splits), []
        ensembles = train(setup, self.network, graphs, self.method, self.members)
        for (_, truth), ensemble in zip(self.splits, ensembles, strict=True):
            steps = len(ensemble.importances) * self.network.epochs
            predicted = ensemble.probability()[-len(truth) :]
            outcomes.append(Outcome(predicted, truth, steps))
        return outcomes

    def probabilities(self, setup: Setup) -> list[Floats]:
        return [each.predicted for each in self.trained(setup)]

    def aucs(self, setup: Setup) -> list[float]:
        return [each.auc for each in self.trained(setup)]

    def on_first(self, splits: int) -> "Workload":
        return replace(self, splits=self.splits[:splits])

    def warm_up(self, setup: Setup) -> None:
        """Imports, compilation and the first call of each kernel are timed for nobody."""
        brief = replace(self.on_first(2), network=replace(self.network, epochs=1), members=2)
        brief.trained(setup)


def leak_free_splits(cohort: Cohort, settings: Settings, count: int) -> list[Posed]:
    labels, distance = cohort.labels, settings.distance
    drawn = [monte_carlo_split(j, labels, cohort.subjects, 0.15, 0.15, 0) for j in range(count)]
    ranks = {distance: neighbour_ranks(cohort.profiles(), distance, cohort.samples)}
    graphs = SplitGraphs.build(ranks, drawn, [settings.perc_val], PROTOCOLS["leak_free"], labels)
    posed = []
    for split in drawn:
        preprocessing = fit_preprocessing(
            cohort.tables.values(), split.train, transform="log", max_features=len(cohort.features)
        )
        values = cohort.values[np.concatenate([split.train, split.held_out])]
        features = preprocessing.apply(values).astype(np.float32)
        adjacency = graphs.adjacency(split, distance, settings.perc_val)
        graph = Graph(features, adjacency, labels[split.train], settings.fanouts, split.number)
        posed.append(Posed(graph, labels[split.test]))
    return posed


def workloads(splits: Sequence[Posed], members: int) -> dict[str, Workload]:
    """The four ensembles, by title."""
    return {
        f"{method.title()} {title}": Workload(NETWORKS[title], method, members, splits)
        for method, title in product(("bagging", "boosting"), NETWORKS)
    }
