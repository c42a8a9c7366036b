"""A stack's weights in one buffer, so that a step of Adam or a change of precision is one call."""

from collections.abc import Callable, Sequence
from typing import Self

import torch
from torch import Tensor

from graphdx.methods.gnn.layers import Layer
from graphdx.methods.gnn.network import Network, Weights

# Given the weights, writes their gradient to its second argument.
Differentiate = Callable[[Sequence[Layer], Sequence[Layer]], None]


class Parameters:
    """`flat`, seen as `weights` and as `layers`."""

    def __init__(self, flat: Tensor, like: Weights) -> None:
        self.flat, self.weights, matrices = flat, [], []
        pieces = flat.split([each.numel() for each in like])
        for number, (piece, each) in enumerate(zip(pieces, like, strict=True)):
            # Of (G, terms, M, out, in). Members share the first layer's input, and no other's.
            order = (0, 2, 4, 1, 3) if number else (0, 4, 1, 2, 3)
            stored = piece.view([each.shape[axis] for axis in order])
            self.weights.append(stored.permute([order.index(axis) for axis in range(5)]))
            matrices.append(stored.flatten(0, 1 if number else 0).flatten(2))
        self.layers = list(map(Layer, matrices[::2], matrices[1::2]))

    @classmethod
    def holding(cls, weights: Weights, device: torch.device, dtype: torch.dtype) -> Self:
        size = sum(each.numel() for each in weights)
        made = cls(torch.empty(size, dtype=dtype, device=device), weights)
        for place, values in zip(made.weights, weights, strict=True):
            place.copy_(values)
        return made


def adam(
    network: Network, exact: Parameters, dtype: torch.dtype, differentiate: Differentiate
) -> None:
    """Train the `exact` weights in place, with gradients computed in `dtype`.

    This is the kernel of `torch.optim.Adam(fused=True)`, without the class, which takes seconds
    to import torch's compiler.
    """
    means, squares, gradient = (torch.zeros_like(exact.flat) for _ in range(3))
    working = Parameters(exact.flat.to(dtype), exact.weights)
    written = Parameters(gradient.to(dtype), exact.weights)
    for step in torch.arange(1, network.epochs + 1, dtype=torch.float32, device=means.device):
        differentiate(working.layers, written.layers)
        # Where `dtype` is the exact one, either copy is of a tensor to itself, and free.
        torch._fused_adam_(
            [exact.flat], [gradient.copy_(written.flat)], [means], [squares], [], [step],
            lr=network.learning_rate, weight_decay=network.weight_decay,
            beta1=0.9, beta2=0.999, eps=1e-8, amsgrad=False, maximize=False,
        )  # fmt: skip
        working.flat.copy_(exact.flat)
