"""Two peers in plain torch: a loop over the members, and `torch.func.vmap`."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import torch
from torch import Tensor
from torch.func import vmap
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from graphdx.core.arrays import Floats
from graphdx.methods.gnn.network import Graph, Network, Weights
from speed.plain_networks import Inputs, Parameters, training_logits


class _PlainEngine:
    pads: bool

    def __init__(
        self, network: Network, graphs: Sequence[Graph], device: torch.device, dtype: torch.dtype
    ) -> None:
        self.network, self.graphs, self.device = network, graphs, device
        largest = max(graph.core for graph in graphs)
        self.inputs = [
            Inputs(network, graph, largest if self.pads else graph.core, device, dtype)
            for graph in graphs
        ]

    def _targets(self, number: int, counts: Tensor) -> Tensor:
        """(2, M, size): a graph's labels, and each node's share of a member's loss."""
        labels = torch.as_tensor(self.graphs[number].labels, device=self.device).float()
        drawn = counts[:, : len(labels)]
        targets = torch.stack([labels.expand_as(drawn), drawn / drawn.sum(1, keepdim=True)])
        return pad(targets, (0, self.inputs[number].size - len(labels)))

    def _trained(
        self, initial: Parameters, logits: Callable[[int, Parameters], Tensor], targets: Tensor
    ) -> list[Tensor]:
        parameters = [
            each.clone(memory_format=torch.contiguous_format).requires_grad_() for each in initial
        ]
        labels, share = targets
        rate, decay = self.network.learning_rate, self.network.weight_decay
        optimiser = torch.optim.Adam(parameters, lr=rate, weight_decay=decay, fused=True)
        for epoch in range(self.network.epochs):
            optimiser.zero_grad()
            scores = logits(epoch, parameters)
            binary_cross_entropy_with_logits(scores, labels, share, reduction="sum").backward()
            optimiser.step()
        return [each.detach() for each in parameters]


class LoopEngine(_PlainEngine):
    pads = False

    def fit(self, initial: Weights, counts: Tensor) -> Weights:
        weights = [each.clone(memory_format=torch.contiguous_format) for each in initial]
        for number, inputs in enumerate(self.inputs):
            logits = partial(training_logits, self.network, inputs=inputs.training, mapped=False)
            for member, targets in enumerate(self._targets(number, counts[number]).unbind(1)):
                own = [each[number, :, member] for each in weights]
                for place, trained in zip(own, self._trained(own, logits, targets), strict=True):
                    place.copy_(trained)
        return weights

    def logits(self, weights: Weights) -> list[Floats]:
        by_graph = []
        for inputs, *own in zip(self.inputs, *weights, strict=True):
            members = zip(*(each.unbind(1) for each in own), strict=True)
            by_graph.append(torch.stack([inputs.full_logits(each) for each in members]))
        return [each.cpu().numpy() for each in by_graph]


class VmapEngine(_PlainEngine):
    """Mapped over the members and over the splits, which is all that boosting leaves to map."""

    pads = True

    @cached_property
    def _stacked(self) -> list[Tensor]:
        parts = zip(*(inputs.training for inputs in self.inputs), strict=True)
        return [torch.stack(each) for each in parts]

    def fit(self, initial: Weights, counts: Tensor) -> Weights:
        def logits(epoch: int, parameters: Parameters) -> Tensor:
            one = partial(training_logits, self.network, epoch, mapped=True)
            return vmap(vmap(one, in_dims=(0, None)))(parameters, self._stacked)

        targets = torch.stack([self._targets(*each) for each in enumerate(counts)], dim=1)
        trained = self._trained([each.transpose(1, 2) for each in initial], logits, targets)
        return [each.transpose(1, 2) for each in trained]

    def logits(self, weights: Weights) -> list[Floats]:
        by_graph = [
            vmap(inputs.full_logits, in_dims=1)(own)
            for inputs, *own in zip(self.inputs, *weights, strict=True)
        ]
        return [each.cpu().numpy() for each in by_graph]
