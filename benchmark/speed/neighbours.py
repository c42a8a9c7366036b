"""The peers' graphs: neighbour samples for all epochs at once, and dense operators."""

import torch
from torch import Tensor
from torch.nn.functional import pad

from graphdx.methods.gnn.network import Graph, Network


def sampled(graph: Graph, network: Network, size: int, device: torch.device) -> list[Tensor]:
    """For each layer, (epochs, size, fanout) neighbours without replacement; `size` is none."""
    generator = torch.Generator().manual_seed(graph.seed)
    order = torch.randperm(graph.core, generator=generator).to(device)
    shape = network.layers, network.epochs, size, 1
    shifts = torch.randint(2**30, shape, generator=generator).to(device)
    linked = torch.from_numpy(graph.adjacency[: graph.core]).to(device)[:, order]
    degree = pad(linked.sum(1), (0, size - graph.core))[:, None]
    neighbours, first = pad(order[linked.nonzero()[:, 1]], (0, 1)), degree.cumsum(0) - degree
    samples = []
    for layer, shift in enumerate(shifts):
        step = torch.arange(graph.fanout(layer), device=device)
        arc = neighbours[first + (shift + step) % degree.clamp(min=1)]
        samples.append(arc.where(step < degree, size))
    return samples


def square(graph: Graph, device: torch.device) -> Tensor:
    """(N, N) the adjacency, in which nothing reads a node outside the core."""
    adjacency = torch.from_numpy(graph.adjacency).to(device).float()
    return pad(adjacency, (0, len(adjacency) - graph.core))


def mean_operator(graph: Graph, device: torch.device) -> Tensor:
    adjacency = square(graph, device)
    return adjacency.div_(adjacency.sum(1, keepdim=True).clamp(min=1))


def gcn_operator(graph: Graph, device: torch.device) -> Tensor:
    looped = square(graph, device).fill_diagonal_(1)
    scale = looped.sum(1, keepdim=True).rsqrt()
    return looped.mul_(scale).mul_(scale.T)
