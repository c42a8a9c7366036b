"""GraphSAGE's sampled neighbourhoods, as sparse operators on a stack of graphs."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from graphdx.core.seeds import derive_seed
from graphdx.methods.gnn.kernels import ascending, sparse_times, true_places
from graphdx.methods.gnn.layers import Aggregation
from graphdx.methods.gnn.network import Graph
from graphdx.methods.gnn.randomness import random_words, uniform

# Entries drawn at a time. A CPU's should stay in its cache; a GPU's take 40 bytes each meanwhile.
_CPU_ENTRIES, _GPU_ENTRIES = 2**17, 2**24
_SHORT_KEYS = 2**31


class _Sparse(NamedTuple):
    """A matrix in compressed rows."""

    width: int
    columns: Tensor
    starts: Tensor
    values: Tensor

    def times(self, nodes: Tensor) -> Tensor:
        """A node has one row or two on either side, so its width is halved or doubled."""
        summed = sparse_times(self.columns, self.starts, self.values, nodes.view(self.width, -1))
        return summed.view(*nodes.shape[:2], -1)


class _Circles(NamedTuple):
    """Every node's neighbours in a random order, one node after another."""

    messages: Tensor  # their columns
    first: Tensor  # (G n,)
    degree: Tensor  # (G n,)


def _starts(sizes: Tensor) -> Tensor:
    return sizes.cumsum(-1, dtype=torch.int32) - sizes


def _circles(adjacency: Tensor, seeds: Tensor) -> _Circles:
    graphs, size, _ = adjacency.shape
    order = random_words(seeds, size).argsort(stable=True)
    edges = true_places(adjacency.gather(2, order[:, None].expand_as(adjacency)))
    rows = torch.arange(graphs * size + 1, device=edges.device)
    bounds = torch.searchsorted(edges, rows * size, out_int32=True)
    degree, graph_start = bounds.diff(), rows - rows % size
    edges -= (rows * size - graph_start)[:-1].repeat_interleave(degree, output_size=len(edges))
    messages = (2 * (order.flatten() + graph_start[:-1]) + 1).int().index_select(0, edges)
    # The spare entry gives a node with no neighbours something to index.
    return _Circles(torch.cat([messages, bounds[:1]]), bounds[:-1], degree)


def draw_neighbours(
    graphs: Sequence[Graph], adjacency: Tensor, layers: int, epochs: int, dtype: torch.dtype
) -> list[tuple[Aggregation, ...]]:
    """A draw per epoch and layer, which the members on a graph share. `adjacency` is (G, n, n).

    Each node's neighbours stand in a random circle, and a draw is an arc from a random place on
    it. That is a uniform sample without replacement, for one random number per node.
    """
    size, device = adjacency.shape[1], adjacency.device
    keys = [[derive_seed(graph.seed, "draw", n) for graph in graphs] for n in range(layers + 1)]
    fanouts = [[graph.fanout(layer) for graph in graphs] for layer in range(layers)]
    seeds, most = (torch.tensor(each, dtype=torch.int32, device=device) for each in (keys, fanouts))
    circles, by_layer = _circles(adjacency, seeds[0]), []
    for layer in range(layers):
        turns = uniform(random_words(seeds[layer + 1], epochs).T.contiguous(), size).flatten(1)
        taken = circles.degree.view(-1, size).minimum(most[layer, :, None]).flatten()
        by_layer.append(_arcs(circles, taken, (turns * circles.degree).int(), size, dtype))
    return list(zip(*by_layer, strict=True))


def _arcs(
    circles: _Circles, taken: Tensor, shifts: Tensor, size: int, dtype: torch.dtype
) -> Iterator[Aggregation]:
    """One layer's matrices, (G n, 2 G n), and their transposes for the gradient.

    Column 2i is node i's self term and column 2i + 1 its message, so a row is the node's own term
    plus the mean of its sampled neighbours' messages. Only the columns differ between epochs.
    """
    nodes = torch.arange(len(taken), dtype=torch.int32, device=taken.device)
    starts, row = _starts(taken + 1), torch.repeat_interleave(taken.long() + 1)
    spread = partial(torch.index_select, dim=0, index=row)
    step = torch.arange(len(row), dtype=torch.int32, device=taken.device) - spread(starts)
    length, first = spread(circles.degree.clamp(min=1)), spread(circles.first)
    from_end = (step - 1).clamp_(min=0) - length
    # A tag, 2i or 2i + 1, tells an entry's row and its value. Entries sorted by column stay among
    # their graph's, so tags are counted within the graph, which mostly keeps a key to 32 bits.
    values = torch.stack([torch.ones_like(taken), 1 / taken], 1).flatten().to(dtype)
    tags, offset = 2 * row.int() + (step > 0), spread(2 * (nodes - nodes % size))
    by_row, bits = values.index_select(0, tags), (2 * size).bit_length()
    for some in shifts.split(1 + (_CPU_ENTRIES if shifts.is_cpu else _GPU_ENTRIES) // len(row)):
        place = some.gather(1, row.expand(len(some), -1)).add_(from_end)
        # Counted from the circle's end, a place is negative unless it has come round.
        place += (place >> 31).bitwise_and_(length)
        columns = circles.messages.index_select(0, place.add_(first).flatten()).view_as(place)
        columns.index_copy_(1, starts.long(), (2 * nodes).expand(len(some), -1))
        wide = columns.long()
        keys = (columns if len(values) << bits < _SHORT_KEYS else wide) * 2**bits
        keys += tags - offset
        moved = ascending(keys).bitwise_and_(2**bits - 1).int().add_(offset)
        by_column = values.index_select(0, moved.flatten()).view_as(moved)
        sizes = taken.new_zeros(len(some), len(values))
        sizes.scatter_add_(1, wide, taken.new_ones(1).expand_as(wide))
        for epoch, *transpose in zip(columns, moved >> 1, _starts(sizes), by_column, strict=True):
            matrix = _Sparse(len(values), epoch, starts, by_row)
            yield Aggregation(matrix.times, _Sparse(len(taken), *transpose).times)
