"""The first layer's two products, which are most of training: features times weights, and the
features' transpose times the gradient."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from graphdx.methods.gnn.kernels import aligned, product, transposed

# The share of cells above their feature's floor up to which skipping the others is quicker.
_FULLEST = {torch.float32: 0.4, torch.bfloat16: 0.15}
# Multiplications that repay the start of a thread.
_PER_THREAD = 2**25


class Features(NamedTuple):
    """Each is called as `product` is, less its left side."""

    times: Callable[..., Tensor]
    transpose_times: Callable[..., Tensor]


class _SparsePlusOuter:
    """(G, height, width) matrices, each a sparse one plus the product of a column and a row."""

    def __init__(self, sparse: Tensor, entries: int, column: Tensor, row: Tensor) -> None:
        # numba takes a quarter of a second to import.
        from graphdx.methods.gnn import sparse_kernels

        self.kernels, self.entries, self.height = sparse_kernels, entries, sparse.shape[1]
        compressed = sparse_kernels.compress(sparse.numpy(), entries)
        self.multiply = partial(sparse_kernels.multiply, *compressed, column.numpy(), row.numpy())

    def __call__(self, right: Tensor, out: Tensor | None = None) -> Tensor:
        stacked, _, width = right.shape
        direct = out is not None and out.dtype == torch.float32
        result = out if out is not None and direct else torch.empty(stacked, self.height, width)
        dense = right.float().contiguous().numpy()

        def fill(rows: tuple[int, int]) -> None:
            # torch aligns its memory to the cache's lines, and NumPy does not.
            scratch = torch.zeros(self.kernels.DEPTH + 1 + rows[1] - rows[0], self.kernels.WIDTH)
            self.multiply(dense, result.numpy(), scratch.numpy(), *rows)

        threads = min(torch.get_num_threads(), self.entries * width // _PER_THREAD)
        if threads > 1:
            with ThreadPoolExecutor(threads) as pool:
                bounds = (self.height * part // threads for part in range(threads + 1))
                list(pool.map(fill, pairwise(bounds)))
        else:
            fill((0, self.height))
        return result.to(right.dtype) if out is None else out.copy_(result)


def floor_of(core: Tensor) -> Tensor | None:
    """(p,) what to skip in one graph's (n, p) features, if that pays. Most taxa are absent from
    most samples, and however a table was logged and scaled, a taxon's absences share its least
    value. The two ways round differently, so the rest of a stack must have no say in this."""
    if not core.is_cpu or core.dtype not in _FULLEST:
        return None
    values = core.float().numpy()
    least = values.min(0)
    sharing = (values == least).sum(0, np.int32)
    if sharing.mean() < (1 - _FULLEST[core.dtype]) * len(values):
        return None
    # A lone least value may be an outlier, and subtracting it would round the others away.
    return torch.from_numpy(np.where(sharing > 1, least, 0))


def _alike(features: Tensor, floors: Sequence[Tensor | None]) -> Features:
    if skipped := [floor for floor in floors if floor is not None]:
        floor, ones = torch.stack(skipped), torch.ones(features.shape[:2])
        above = features - floor[:, None]
        entries = int(np.count_nonzero(above.numpy() != 0))
        return Features(
            _SparsePlusOuter(above, entries, ones, floor),
            _SparsePlusOuter(above.mT, entries, floor, ones),
        )
    features = aligned(features)
    return Features(partial(product, features), partial(product, transposed(features)))


def _in_parts(
    parts: Sequence[slice],
    ways: Sequence[Callable[..., Tensor]],
    right: Tensor,
    out: Tensor | None = None,
) -> Tensor:
    return torch.cat([way(right[part]) for part, way in zip(parts, ways, strict=True)], out=out)


def for_training(features: Tensor, floors: Sequence[Tensor | None]) -> Features:
    """Of (G, n, p) features, with each graph's `floor_of`."""
    runs = [len(list(run)) for _, run in groupby(floor is None for floor in floors)]
    if len(runs) == 1:
        return _alike(features, floors)
    parts = [slice(*ends) for ends in pairwise(np.cumsum([0, *runs]))]
    each = [_alike(features[part], floors[part]) for part in parts]
    return Features(*(partial(_in_parts, parts, ways) for ways in zip(*each, strict=True)))
