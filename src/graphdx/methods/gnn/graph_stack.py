"""Graphs side by side on the device, and their aggregations."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from graphdx.core.arrays import Floats
from graphdx.methods.gnn.kernels import GPU_ALIGNMENT, product
from graphdx.methods.gnn.network import Graph


class GraphStack:
    """Graphs are padded to one size: first every core, then the nodes outside."""

    def __init__(self, graphs: Sequence[Graph], device: torch.device, dtype: torch.dtype) -> None:
        self.graphs, self.device, self.dtype = graphs, device, dtype
        self.exact = torch.promote_types(dtype, torch.float32)
        self.core = max(graph.core for graph in graphs)
        if device.type == "cuda":
            self.core += -self.core % GPU_ALIGNMENT
        self.size = self.core + max(len(graph.adjacency) - graph.core for graph in graphs)

    def padded(self, matrices: Sequence[np.ndarray], columns: int, dtype: torch.dtype) -> Tensor:
        stack = torch.zeros(len(matrices), self.size, columns, dtype=dtype, device=self.device)
        previous = None
        for number, (matrix, graph) in enumerate(zip(matrices, self.graphs, strict=True)):
            # A sweep's candidates share their split's features.
            if matrix is not previous:
                rows, previous = torch.from_numpy(matrix).to(self.device), matrix
            outside = self.core + len(rows) - graph.core
            stack[number, : graph.core, : rows.shape[1]] = rows[: graph.core]
            stack[number, self.core : outside, : rows.shape[1]] = rows[graph.core :]
        return stack

    def unpadded(self, stack: Floats) -> list[Floats]:
        """(G, M, padded nodes, ...) to (M, N, ...) for each graph."""
        return [
            np.concatenate([own[:, : graph.core], own[:, self.core :]], 1)[:, : len(graph.features)]
            for own, graph in zip(stack, self.graphs, strict=True)
        ]

    @cached_property
    def linked(self) -> Tensor:
        """(G, size, core)"""
        return self.padded([graph.adjacency for graph in self.graphs], self.core, torch.bool)

    @cached_property
    def _adjacency(self) -> Tensor:
        return self.linked.view(torch.uint8).to(self.dtype)

    @cached_property
    def _degree(self) -> Tensor:
        # In parts that a byte can count, since a wider sum would first copy the whole adjacency.
        parts = self.linked.view(torch.uint8).split(255, dim=2)
        counts = torch.stack([part.sum(2, dtype=torch.uint8) for part in parts], dim=2)
        return counts.sum(2, keepdim=True, dtype=self.exact)

    def own_plus_mean(self, terms: Tensor) -> Tensor:
        """GraphSAGE's aggregation, from all neighbours."""
        own, messages = terms.chunk(2, dim=2)
        summed = product(self._adjacency, messages[:, : self.core].contiguous())
        return summed.mul_(self._degree.clamp(min=1).reciprocal_().to(terms.dtype)).add_(own)

    def convolve(self, nodes: Tensor) -> Tensor:
        """A node's degree counts what it reads, so one outside the core changes no other's."""
        scale = (self._degree + 1).rsqrt().to(nodes.dtype)
        scaled = nodes * scale
        read = product(self._adjacency.to(nodes.dtype), scaled[:, : self.core].contiguous())
        return read.add_(scaled).mul_(scale)

    @cached_property
    def convolution(self) -> Tensor:
        """(G, core, core) the matrix of `convolve` within the core, which is symmetric."""
        scale = (self._degree[:, : self.core] + 1).rsqrt()
        matrix = (scale * scale.mT).to(self.dtype)
        own = matrix.diagonal(dim1=1, dim2=2).clone()
        matrix.mul_(self._adjacency[:, : self.core]).diagonal(dim1=1, dim2=2).copy_(own)
        return matrix


def rows_of(stack: Tensor, rows: Tensor) -> Tensor:
    """(G, n, width) and (G, r) to (G, r, width)."""
    graphs, size, width = stack.shape
    first = size * torch.arange(graphs, device=rows.device)[:, None]
    return stack.flatten(0, 1).index_select(0, (rows + first).flatten()).view(graphs, -1, width)
