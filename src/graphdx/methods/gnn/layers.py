"""The stacked engine's forward and backward passes, for every graph and member at once.

The backward pass is written out: autograd would double the number of calls, and choose slow
layouts. What members share, features and neighbours, acts on values laid out *by node*,
(G, n, terms M width). What is a member's own acts on them *by member*, (G M, n, terms width).
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from graphdx.methods.gnn.kernels import either_way, product


def _unchanged(terms: Tensor) -> Tensor:
    return terms


class Aggregation(NamedTuple):
    """A linear map from a layer's terms to its nodes, both by node."""

    apply: Callable[[Tensor], Tensor] = _unchanged
    transpose: Callable[[Tensor], Tensor] = _unchanged  # only training needs it


OWN_TERM = Aggregation()


class Layer(NamedTuple):
    weight: Tensor  # (G, p, terms M out) in the first layer, (G M, in, terms out) in the others
    bias: Tensor  # (G M, 1, out)


class Hidden(NamedTuple):
    """A hidden layer's output, by member."""

    nodes: Tensor
    scale: Tensor | None  # what brought each node to length one, unless in a GCN


def _by_member(values: Tensor, members: int, width: int) -> Tensor:
    if members == 1:
        return values
    graphs, nodes, _ = values.shape
    apart = values.view(graphs, nodes, -1, members, width).permute(0, 3, 1, 2, 4)
    return apart.contiguous().view(graphs * members, nodes, -1)


def _by_node(values: Tensor, members: int, width: int) -> Tensor:
    if members == 1:
        return values
    stacked, nodes, _ = values.shape
    apart = values.view(stacked // members, members, nodes, -1, width).permute(0, 2, 3, 1, 4)
    return apart.contiguous().view(stacked // members, nodes, -1)


def _activate(nodes: Tensor, normalise: bool) -> Hidden:
    """relu, then each node's vector scaled to length one (Eq. 10). In place."""
    nodes.relu_()
    if not normalise:
        return Hidden(nodes, None)
    scale = torch.linalg.vector_norm(nodes, dim=2, keepdim=True).clamp_(min=1e-6).reciprocal_()
    return Hidden(nodes.mul_(scale), scale)


def _before_activation(gradient: Tensor, hidden: Hidden) -> Tensor:
    nodes, scale = hidden
    if scale is not None:
        along = (gradient * nodes).sum(2, keepdim=True)
        gradient.addcmul_(nodes, along, value=-1).mul_(scale)
    return torch.ops.aten.threshold_backward.grad_input(gradient, nodes, 0, grad_input=gradient)


def forward(
    layers: Sequence[Layer],
    features_times: Callable[[Tensor], Tensor],
    aggregations: Sequence[Aggregation],
    normalise: bool,
) -> tuple[Tensor, list[Hidden]]:
    """(G M, nodes, outputs) logits, and what `backward` needs."""
    members = layers[0].bias.shape[0] // layers[0].weight.shape[0]
    hidden: list[Hidden] = []
    for number, ((weight, bias), aggregation) in enumerate(zip(layers, aggregations, strict=True)):
        width = bias.shape[2]
        if hidden:
            terms = _by_node(product(hidden[-1].nodes.to(weight.dtype), weight), members, width)
        else:
            terms = features_times(weight)
        nodes = _by_member(aggregation.apply(terms), members, width).add_(bias)
        if number < len(layers) - 1:
            hidden.append(_activate(nodes, normalise))
    return nodes, hidden


def backward(
    layers: Sequence[Layer],
    transpose_times: Callable[[Tensor, Tensor], Tensor],
    aggregations: Sequence[Aggregation],
    hidden: Sequence[Hidden],
    gradient: Tensor,
    out: Sequence[Layer],
) -> None:
    """From the gradient in the logits to that in each weight, which is written to `out`."""
    members = gradient.shape[0] // layers[0].weight.shape[0]
    for number in reversed(range(len(layers))):
        width = gradient.shape[2]
        torch.sum(gradient, 1, keepdim=True, out=out[number].bias)
        terms = aggregations[number].transpose(_by_node(gradient, members, width))
        if number:
            terms, below = _by_member(terms, members, width), hidden[number - 1]
            if terms.shape[2] == 1:
                out[number].weight.copy_(either_way(below.nodes.mT, below.nodes, terms))
            else:
                product(below.nodes.mT, terms, out[number].weight)
            gradient = _before_activation(product(terms, layers[number].weight.mT), below)
    transpose_times(terms, out[0].weight)
