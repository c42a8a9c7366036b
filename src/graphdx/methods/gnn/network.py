"""The networks that every engine trains, and the interface that an engine offers.

graphsage  h' = normalise(relu(W_self h + W_neighbour mean(h of neighbours) + b)), `layers` times,
           then a linear output
no_graph   the same without the neighbour term
gcn        h' = relu(D^-1/2 (A + I) D^-1/2 h W + b); the last layer is the output, with no relu

Shapes: G graphs, M members on each, n core nodes of N in all, p features. With three or more
classes, scores have a further, last axis.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any, Protocol

import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from graphdx.core.arrays import Bools, Floats
from graphdx.core.config import shipped
from graphdx.core.link import LOG_ODDS, Link
from graphdx.core.target import Task
from graphdx.methods.gnn.randomness import uniform
from graphdx.methods.gnn.settings import Settings

# Weight and bias of each layer in turn: (G, terms, M, out, in) and (G, 1, M, out, 1).
# A GraphSAGE layer has two terms, self and neighbour; every other layer has one.
Weights = list[Tensor]
CPU = torch.device("cpu")


def _configured(name: str) -> Any:
    """Read on first use, so that the GPU check runs where there is no YAML reader."""
    return field(default_factory=lambda: shipped()["gnn"][name])


@dataclass(frozen=True)
class Network:
    architecture: str
    layers: int = Settings.layers
    hidden: int = _configured("hidden")
    epochs: int = _configured("epochs")
    learning_rate: float = _configured("learning_rate")
    weight_decay: float = _configured("weight_decay")
    outputs: tuple[int, ...] = ()  # the shape of one node's scores

    def shapes(self, features: int) -> list[tuple[int, int, int]]:
        """(terms, out, in) of each layer, the output included."""
        hidden_layers = self.layers - (self.architecture == "gcn")
        terms = 2 if self.architecture == "graphsage" else 1
        widths = [features] + [self.hidden] * hidden_layers
        output = (1, prod(self.outputs), widths[-1])
        return [*((terms, self.hidden, width) for width in widths[:-1]), output]


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes in order: the labelled, the rest of the core, then those outside it.

    Training sees the core alone. A node outside reads from the core and affects no other.
    """

    features: Floats  # (N, p)
    adjacency: Bools  # (N, n), symmetric within the core, with no self-loops
    labels: NDArray[Any]  # of the first nodes
    fanouts: tuple[int, int] = Settings().fanouts  # sampled by the first layer, and by later ones
    seed: int = 0
    link: Link = LOG_ODDS

    @property
    def core(self) -> int:
        return self.adjacency.shape[1]

    def fanout(self, layer: int) -> int:
        return self.fanouts[min(layer, 1)]


class Engine(Protocol):
    """Made as `Engine(network, graphs, device, dtype)`, and reused over boosting rounds."""

    def fit(self, initial: Weights, counts: Tensor) -> Weights:
        """Train M members per graph. `counts` is (G, M, most labelled): each node's weight."""
        ...

    def logits(self, weights: Weights) -> list[Floats]:
        """(M, N) for each graph, from full neighbourhoods, so with no randomness."""
        ...


def loss(task: Task, scores: Tensor, encoded: Tensor, share: Tensor) -> Tensor:
    """`Link.loss` in torch, with each node counted by its share."""
    if task == "binary":
        return binary_cross_entropy_with_logits(scores, encoded, share, reduction="sum")
    if task == "continuous":
        return (share * (scores - encoded).square()).sum() / 2
    return -(share * (scores.log_softmax(-1) * encoded).sum(-1)).sum()


def loss_gradient(task: Task, scores: Tensor, encoded: Tensor, share: Tensor) -> Tensor:
    """Of `loss`, in the scores. Here every task's scores have a last axis."""
    if task != "continuous":
        scores = scores.sigmoid() if task == "binary" else scores.softmax(-1)
    return (scores - encoded).mul_(share)


def initial_weights(
    network: Network, features: int, seeds: Sequence[Sequence[int]], device: torch.device = CPU
) -> Weights:
    """Glorot weights for (G, M) seeds. A member's depend on its own seed alone."""
    shapes, weights = network.shapes(features), []
    keys = torch.tensor(seeds, dtype=torch.int32, device=device)
    sizes = [prod(shape) for shape in shapes]
    drawn = uniform(keys, sum(sizes)).sub_(0.5).split(sizes, dim=2)
    for values, (terms, width, inputs) in zip(drawn, shapes, strict=True):
        values.mul_(2 * (6 / (width + inputs)) ** 0.5)
        # Outputs vary fastest, as in the stacked engine, which then copies whole rows.
        weights.append(values.unflatten(2, (inputs, terms, width)).permute(0, 3, 1, 4, 2))
        weights.append(values.new_zeros(len(seeds), 1, len(seeds[0]), width, 1))
    return weights
