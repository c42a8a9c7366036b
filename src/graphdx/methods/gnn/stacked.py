"""The default engine: many members on many graphs, trained as one network in plain torch.

Members on a graph share its features, so their first layers are one wide matrix product. Every
layer projects first and aggregates the narrow result. Losses add up and Adam acts on each weight
alone, so a member learns what it would learn by itself.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import repeat
from math import prod

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from graphdx.core.arrays import Floats
from graphdx.methods.gnn.features import Features, floor_of, for_training
from graphdx.methods.gnn.graph_stack import GraphStack, rows_of
from graphdx.methods.gnn.kernels import either_way, keep_freed_memory, product, transposed
from graphdx.methods.gnn.layers import OWN_TERM, Aggregation, Layer, backward, forward
from graphdx.methods.gnn.network import Graph, Network, Weights, loss_gradient
from graphdx.methods.gnn.parameters import Differentiate, Parameters, adam
from graphdx.methods.gnn.sampling import draw_neighbours

_Epochs = Iterator[Sequence[Aggregation]]


class StackedEngine:
    def __init__(
        self, network: Network, graphs: Sequence[Graph], device: torch.device, dtype: torch.dtype
    ) -> None:
        self.network, self.graphs, self.device, self.dtype = network, graphs, device, dtype
        keep_freed_memory()
        self.is_gcn = network.architecture == "gcn"
        self.depth = network.layers + (not self.is_gcn)  # with the output
        self.stack = GraphStack(graphs, device, dtype)
        features = [graph.features for graph in graphs]
        self.features = self.stack.padded(features, features[0].shape[1], dtype)
        if self.is_gcn:
            # The first layer is linear before its relu, so its aggregation is done once, here.
            self.features = self.stack.convolve(self.features)

    @cached_property
    def _floors(self) -> list[Tensor | None]:
        pairs = zip(self.features, self.graphs, strict=True)
        return [floor_of(padded[: graph.core]) for padded, graph in pairs]

    @cached_property
    def _core_features(self) -> Features:
        return for_training(self.features[:, : self.stack.core], self._floors)

    @cached_property
    def _draws(self) -> list[tuple[Aggregation, ...]]:
        within = self.stack.linked[:, : self.stack.core]
        shape = self.network.layers, self.network.epochs
        return draw_neighbours(self.graphs, within, *shape, self.dtype)

    @cached_property
    def _labels(self) -> Tensor:
        """(G, core, outputs)"""
        encoded = np.zeros((len(self.graphs), self.stack.core, prod(self.network.outputs)))
        for padded, graph in zip(encoded, self.graphs, strict=True):
            padded[: len(graph.labels)] = graph.link.encode(graph.labels).reshape(-1, len(padded.T))
        return torch.from_numpy(encoded).to(self.device, self.stack.exact)

    def _passes(self, drawn: Tensor) -> tuple[Tensor | None, Features, _Epochs]:
        """The rows that get logits, if not the whole core; the features; and each epoch's
        aggregations. `drawn` is (G, core): late in boosting, few nodes are."""
        layers = self.network.layers
        if self.network.architecture == "graphsage":
            return None, self._core_features, ((*draws, OWN_TERM) for draws in self._draws)
        rows = (~drawn).argsort(stable=True)[:, : int(drawn.sum(1).max())]
        if not self.is_gcn or layers == 1:
            features = for_training(rows_of(self.features, rows), self._floors)
            return rows, features, repeat([OWN_TERM] * self.depth)
        whole = partial(product, self.stack.convolution)
        part = rows_of(self.stack.convolution, rows)
        turned = transposed(part)
        last = Aggregation(partial(either_way, part, turned), partial(either_way, turned, part))
        aggregations = [OWN_TERM, *[Aggregation(whole, whole)] * (layers - 2), last]
        return rows, self._core_features, repeat(aggregations)

    def differentiator(self, counts: Tensor) -> Differentiate:
        """For the loss with these `counts`. Each call is the next epoch's."""
        counts = pad(counts.to(self.stack.exact), (0, self.stack.core - counts.shape[2]))
        share, labels = (counts / counts.sum(2, keepdim=True)).mT, self._labels
        rows, features, epochs = self._passes(counts.any(1))
        if rows is not None:
            share, labels = rows_of(share, rows), rows_of(labels, rows)
        share = share.mT.flatten(0, 1)[:, :, None].contiguous()
        labels, task = labels.repeat_interleave(counts.shape[1], 0), self.graphs[0].link.task

        def differentiate(weights: Sequence[Layer], out: Sequence[Layer]) -> None:
            aggregations = next(epochs)
            logits, hidden = forward(weights, features.times, aggregations, not self.is_gcn)
            gradient = loss_gradient(task, logits.to(share.dtype), labels, share)
            backward(
                weights,
                features.transpose_times,
                aggregations,
                hidden,
                gradient.to(self.dtype),
                out,
            )

        return differentiate

    def fit(self, initial: Weights, counts: Tensor) -> Weights:
        exact = Parameters.holding(initial, self.device, self.stack.exact)
        adam(self.network, exact, self.dtype, self.differentiator(counts))
        return exact.weights

    def logits(self, weights: Weights) -> list[Floats]:
        # The output has the weights' own precision: in bfloat16 many samples would tie.
        layers = Parameters.holding(weights, self.device, self.stack.exact).layers
        for number in range(max(1, self.depth - 1)):
            layers[number] = Layer(*(each.to(self.dtype) for each in layers[number]))
        aggregations = [OWN_TERM] * self.depth
        if self.is_gcn:
            aggregations[1:] = [Aggregation(self.stack.convolve)] * (self.depth - 1)
        elif self.network.architecture == "graphsage":
            aggregations[:-1] = [Aggregation(self.stack.own_plus_mean)] * (self.depth - 1)
        logits, _ = forward(layers, partial(product, self.features), aggregations, not self.is_gcn)
        shape = len(self.graphs), -1, self.stack.size, *self.network.outputs
        return self.stack.unpadded(logits.to("cpu", self.stack.exact).numpy().reshape(shape))
