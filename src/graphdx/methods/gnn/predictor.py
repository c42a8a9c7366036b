"""A GNN that answers for new samples, each of which reads from its nearest training samples."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from graphdx.core.arrays import Bools, Floats, Ints, Matrix, dense
from graphdx.core.link import LOG_ODDS, Link
from graphdx.core.preprocessing import Preprocessor
from graphdx.methods.gnn.ensembles import train
from graphdx.methods.gnn.network import Graph, Network
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup
from graphdx.methods.gnn.stacked import StackedEngine
from graphdx.methods.gnn.voting import combine
from graphdx.methods.sample_graphs.distances import neighbour_ranks
from graphdx.methods.sample_graphs.md_graph import md_graph, neighbour_counts

# New samples answered at a time, and members that answer, which bounds the memory.
_BATCH, _MEMBERS = 4096, 8


@dataclass(frozen=True, eq=False)
class GraphPredictor:
    preprocessing: Preprocessor
    architecture: str
    layers: int
    method: str
    distance: str
    neighbours: int
    training: Matrix  # (n, p) the training samples; none if the network reads no neighbour
    precedence: Ints  # (n,) who wins a tie in distance: the lowest
    edges: NDArray[np.uint8]  # the training graph's adjacency, eight columns to a byte
    weights: tuple[Floats, ...]
    importances: Floats
    link: Link = LOG_ODDS

    @classmethod
    def fit(
        cls,
        values: Matrix,
        labels: NDArray[Any],
        names: NDArray[Any],
        preprocessing: Preprocessor,
        settings: Settings,
        setup: Setup,
        method: str,
        members: int,
        seed: int,
        link: Link,
    ) -> "GraphPredictor":
        precedence = np.unique(names, return_inverse=True)[1]
        neighbours = neighbour_counts(settings.perc_val, len(names))
        kept = 0 if settings.architecture == "no_graph" else len(names)
        if kept:
            profiles = preprocessing.profiles(values)
            # BLAS's threads spin after a product, for longer than a small cohort trains.
            with threadpool_limits(1 if kept * profiles.size < 2**32 else None, "blas"):
                ranks = neighbour_ranks(profiles, settings.distance, precedence)
            adjacency = md_graph(ranks, neighbours)
        else:
            adjacency = np.zeros((len(names), len(names)), dtype=bool)
        features = preprocessing.apply(values).astype(np.float32)
        graph = Graph(features, adjacency, labels, settings.fanouts, seed, link)
        network = setup.network(settings.architecture, settings.layers, link.outputs)
        # NumPy has only small products here, and its threads would fight torch's for the cores.
        with threadpool_limits(1, "blas"):
            (ensemble,) = train(setup, network, [graph], method, members, keep_weights=True)
        return cls(
            preprocessing,
            settings.architecture,
            settings.layers,
            method,
            settings.distance,
            int(neighbours),
            values[:kept],
            precedence[:kept],
            np.packbits(adjacency[:kept, :kept], axis=1),
            tuple(weight.contiguous().numpy() for weight in ensemble.weights),
            ensemble.importances,
            link,
        )

    def predict(self, values: Matrix) -> Floats:
        batches = range(0, values.shape[0], _BATCH)
        return np.concatenate(
            [self._predict_batch(values[first : first + _BATCH]) for first in batches]
        )

    def _nearest(self, values: Matrix) -> Bools:
        """(m, n) the training samples that each new one reads."""
        if not len(self.precedence):
            return np.empty((values.shape[0], 0), dtype=bool)
        alike = csr_array(values) if isinstance(self.training, csr_array) else dense(values)
        training, newcomers = map(self.preprocessing.profiles, (self.training, alike))
        ranks = neighbour_ranks(training, self.distance, self.precedence, newcomers)
        return ranks < self.neighbours

    def _predict_batch(self, values: Matrix) -> Floats:
        core = len(self.precedence)
        within = np.unpackbits(self.edges, axis=1, count=core).view(bool)
        adjacency = np.concatenate([within, self._nearest(values)])
        graph = Graph(
            np.concatenate([self.preprocessing.apply(each) for each in (self.training, values)]),
            adjacency,
            labels=np.empty(0, dtype=int),
        )
        # In float64, so that rounding does not make an answer depend on its batch.
        network = Network(self.architecture, self.layers, outputs=self.link.outputs)
        engine = StackedEngine(network, [graph], torch.device("cpu"), torch.float64)
        parts = zip(*(torch.tensor(each).split(_MEMBERS, 2) for each in self.weights), strict=True)
        logits = np.concatenate([engine.logits(list(part))[0][:, core:] for part in parts])
        return combine(logits, self.importances, self.method, self.link)
