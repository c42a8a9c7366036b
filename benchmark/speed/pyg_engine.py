"""A peer for the benchmark: the same networks in PyTorch Geometric's layers.

Its `NeighborLoader` needs compiled add-ons that are not on the package index. It gets sampled
neighbourhoods instead, drawn once per graph, as the sparse matrices that its manual recommends.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, pad
from torch_geometric.nn import GCNConv, SAGEConv

from graphdx.methods.gnn.network import Graph, Network
from graphdx.methods.gnn.one_at_a_time import Member, OneAtATime
from speed.neighbours import gcn_operator, sampled, square

# `OneAtATime` moves a member to its device.
_HOST = torch.device("cpu")


def _sparse(picks: Tensor) -> Tensor:
    """A row for each node's sampled neighbours."""
    size = len(picks)
    picks = picks.sort(1).values
    taken = picks < size
    starts, columns = pad(taken.sum(1).cumsum(0), (1, 0)), picks[taken]
    ones = torch.ones(len(columns), device=picks.device)
    return torch.sparse_csr_tensor(
        starts, columns, ones, (size, size), device=picks.device, check_invariants=False
    )


class PyGGraphSAGE(Member):
    def __init__(self, network: Network, graph: Graph) -> None:
        super().__init__()
        self.network, self.graph = network, graph
        self.features = nn.Buffer(torch.tensor(graph.features, dtype=torch.float32))
        self.whole = nn.Buffer(square(graph, _HOST).to_sparse_csr())
        widths = [graph.features.shape[1]] + [network.hidden] * network.layers
        self.convolutions: Any = nn.ModuleList(SAGEConv(*pair) for pair in pairwise(widths))
        self.output = nn.Linear(network.hidden, 1)

    def layer_parameters(self) -> list[list[Tensor]]:
        entries = []
        for layer in self.convolutions:
            entries += [[layer.lin_r.weight, layer.lin_l.weight], [layer.lin_l.bias[:, None]]]
        return [*entries, [self.output.weight], [self.output.bias[:, None]]]

    def forward(self, adjacencies: Sequence[Tensor], nodes: Tensor) -> Tensor:
        for layer, adjacency in zip(self.convolutions, adjacencies, strict=True):
            nodes = normalize(layer(nodes, adjacency).relu())
        return self.output(nodes).squeeze(1)

    @cached_property
    def _draws(self) -> list[list[Tensor]]:
        layers = sampled(self.graph, self.network, self.graph.core, self.features.device)
        return [list(map(_sparse, epoch)) for epoch in zip(*layers, strict=True)]

    def epochs(self, rows: Tensor, seed: int) -> Iterator[Tensor]:
        for adjacencies in self._draws:
            yield self(adjacencies, self.features[: self.graph.core])[rows]

    def full_forward(self) -> Tensor:
        return self([self.whole] * self.network.layers, self.features)


class PyGGCN(Member):
    def __init__(self, network: Network, graph: Graph) -> None:
        super().__init__()
        self.network, self.graph = network, graph
        self.features = nn.Buffer(torch.tensor(graph.features, dtype=torch.float32))
        # Normalised once, as `cached=True` would.
        operator = gcn_operator(graph, _HOST)
        self.whole = nn.Buffer(operator.to_sparse_csr())
        self.core = nn.Buffer(operator[: graph.core, : graph.core].to_sparse_csr())
        shapes = network.shapes(graph.features.shape[1])
        layers = (GCNConv(inputs, out, normalize=False) for _, out, inputs in shapes)
        self.convolutions: Any = nn.ModuleList(layers)

    def layer_parameters(self) -> list[list[Tensor]]:
        return [
            [view] for each in self.convolutions for view in (each.lin.weight, each.bias[:, None])
        ]

    def forward(self, adjacency: Tensor, nodes: Tensor) -> Tensor:
        for number, layer in enumerate(self.convolutions):
            nodes = layer(nodes.relu() if number else nodes, adjacency)
        return nodes.squeeze(1)

    def epochs(self, rows: Tensor, seed: int) -> Iterator[Tensor]:
        for _ in range(self.network.epochs):
            yield self(self.core, self.features[: self.graph.core])[rows]

    def full_forward(self) -> Tensor:
        return self(self.whole, self.features)


class PyGEngine(OneAtATime):
    @staticmethod
    def member(network: Network, graph: Graph) -> Member:
        return (PyGGCN if network.architecture == "gcn" else PyGGraphSAGE)(network, graph)
