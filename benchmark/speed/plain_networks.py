"""One network on one graph in plain torch, with the savings that an experienced user would make.

A GCN's first aggregation is done once. GraphSAGE aggregates after it projects, 32 columns wide.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import torch
from torch import Tensor
from torch.nn.functional import embedding, linear, normalize, pad

from graphdx.methods.gnn.network import Graph, Network
from speed.neighbours import gcn_operator, mean_operator, sampled

# Weight and bias of each layer in turn: (terms, out, in) and (1, out, 1).
Parameters = Sequence[Tensor]
Aggregate = Callable[[Tensor], Tensor]


def _times(nodes: Tensor, weight: Tensor) -> Tensor:
    """With the weight on the left, vmap makes one wide product of the members' narrow ones."""
    return (weight.flatten(0, 1).to(nodes.dtype) @ nodes.T).T


def _graphsage(parameters: Parameters, nodes: Tensor, means: Sequence[Aggregate]) -> Tensor:
    for layer, mean in enumerate(means):
        weight, bias = parameters[2 * layer : 2 * layer + 2]
        if layer:
            terms = linear(nodes, weight.flatten(0, 1).to(nodes.dtype))
        else:
            terms = _times(nodes, weight).contiguous()
        own, message = terms.chunk(2, dim=1)
        nodes = normalize((mean(message) + own + bias.flatten().to(own.dtype)).relu(), eps=1e-6)
    return nodes.float() @ parameters[-2].flatten() + parameters[-1].flatten()


def _gcn(parameters: Parameters, aggregated: Tensor, operator: Tensor) -> Tensor:
    nodes = aggregated
    for layer, (weight, bias) in enumerate(zip(parameters[::2], parameters[1::2], strict=True)):
        nodes = _times(nodes.relu() if layer else nodes, weight)
        if layer:
            nodes = (nodes.T @ operator.T).T
        nodes = nodes + bias.flatten().to(nodes.dtype)
    return nodes.squeeze(1).float()


def _sampled_mean(picks: Tensor, share: Tensor, mapped: bool, messages: Tensor) -> Tensor:
    """Of the ways to gather rows, each of these two measured quickest where it is used."""
    messages = pad(messages, (0, 0, 0, 1)).contiguous()
    if mapped:
        return embedding(picks, messages).sum(1) * share
    return messages.index_select(0, picks.flatten()).unflatten(0, picks.shape).sum(1) * share


def training_logits(
    network: Network, epoch: int, parameters: Parameters, inputs: Sequence[Tensor], mapped: bool
) -> Tensor:
    """(size,) from `Inputs.training`. `mapped` says that this runs under vmap."""
    features, *others = inputs
    if network.architecture == "gcn":
        return _gcn(parameters, features, *others)
    layers = zip(others[::2], others[1::2], strict=True)
    means = [partial(_sampled_mean, picks[epoch], share, mapped) for picks, share in layers]
    return _graphsage(parameters, features, means)


class Inputs:
    """A graph's tensors, made once for all members. The core is padded to `size` nodes."""

    def __init__(
        self, network: Network, graph: Graph, size: int, device: torch.device, dtype: torch.dtype
    ) -> None:
        self.network, self.graph, self.size = network, graph, size
        self.is_gcn = network.architecture == "gcn"
        self.operator = (gcn_operator if self.is_gcn else mean_operator)(graph, device).to(dtype)
        self.features = torch.from_numpy(graph.features).to(device).to(dtype)
        if self.is_gcn:
            core = graph.core
            own = self.features[core:] * self.operator.diagonal()[core:, None]
            self.features = self.operator[:, :core] @ self.features[:core]
            self.features[core:] += own

    @cached_property
    def training(self) -> list[Tensor]:
        core, spare = self.graph.core, self.size - self.graph.core
        inputs = [pad(self.features[:core], (0, 0, 0, spare))]
        if self.is_gcn:
            return [*inputs, pad(self.operator[:core, :core], (0, spare, 0, spare))]
        for picks in sampled(self.graph, self.network, self.size, self.features.device):
            taken = (picks[0] < self.size).sum(1, keepdim=True)
            inputs += [picks, (1 / taken.clamp(min=1)).to(self.features.dtype)]
        return inputs

    def full_logits(self, parameters: Parameters) -> Tensor:
        """(N,) from full neighbourhoods."""
        if self.is_gcn:
            return _gcn(parameters, self.features, self.operator)
        means = [lambda messages: (messages.T @ self.operator.T).T] * self.network.layers
        return _graphsage(parameters, self.features, means)
