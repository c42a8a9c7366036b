"""The usual way to train: one member after another, in a graph library's own layers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from graphdx.core.arrays import Floats
from graphdx.methods.gnn.network import Graph, Network, Weights, loss


class Member(nn.Module, ABC):
    """One network on one graph."""

    @abstractmethod
    def layer_parameters(self) -> list[list[Tensor]]:
        """Views of the parameters in the order of `Weights`: for each entry, its terms."""

    @abstractmethod
    def epochs(self, rows: Tensor, seed: int) -> Iterator[Tensor]:
        """The logits of these core rows, afresh for each training step."""

    @abstractmethod
    def full_forward(self) -> Tensor:
        """(N,) logits from full neighbourhoods."""

    @torch.no_grad()
    def load(self, weights: Weights, graph: int, member: int) -> None:
        for terms, weight in zip(self.layer_parameters(), weights, strict=True):
            for parameter, values in zip(terms, weight[graph, :, member], strict=True):
                parameter.copy_(values)

    @torch.no_grad()
    def store(self, weights: Weights, graph: int, member: int) -> None:
        for terms, weight in zip(self.layer_parameters(), weights, strict=True):
            weight[graph, :, member] = torch.stack(terms)


class OneAtATime:
    """An engine. A subclass names its library's `Member`, made as `member(network, graph)`."""

    member: Any

    def __init__(
        self, network: Network, graphs: Sequence[Graph], device: torch.device, dtype: torch.dtype
    ) -> None:
        self.network, self.graphs, self.device = network, graphs, device
        self.members: list[Member] = [self.member(network, graph).to(device) for graph in graphs]

    def fit(self, initial: Weights, counts: Tensor) -> Weights:
        trained = [weight.clone() for weight in initial]
        for number, (graph, member) in enumerate(zip(self.graphs, self.members, strict=True)):
            for place, drawn in enumerate(counts[number].cpu().numpy()):
                member.load(initial, number, place)
                self._train(member, graph, drawn)
                member.store(trained, number, place)
        return trained

    def _train(self, member: Member, graph: Graph, drawn: Floats) -> None:
        rows = np.flatnonzero(drawn)
        labels, share = (
            torch.tensor(values[rows], dtype=torch.float32, device=self.device)
            for values in (graph.link.encode(graph.labels), drawn / drawn.sum())
        )
        optimiser = torch.optim.Adam(
            member.parameters(),
            lr=self.network.learning_rate,
            weight_decay=self.network.weight_decay,
            fused=True,
        )
        for logits in member.epochs(torch.from_numpy(rows).to(self.device), graph.seed):
            optimiser.zero_grad()
            loss(graph.link.task, logits, labels, share).backward()
            optimiser.step()

    @torch.no_grad()
    def logits(self, weights: Weights) -> list[Floats]:
        result = []
        for number, member in enumerate(self.members):
            rows = []
            for place in range(weights[0].shape[2]):
                member.load(weights, number, place)
                rows.append(member.full_forward())
            result.append(torch.stack(rows).cpu().numpy())
        return result
