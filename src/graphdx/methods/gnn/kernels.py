"""Operations for which a CPU has a quicker way than torch's own."""

from functools import cache

import numpy as np
import torch
from torch import Tensor


def ascending(keys: Tensor) -> Tensor:
    """Each row, sorted; perhaps in place. NumPy's vectorised sort is ten times as quick."""
    if keys.is_cpu:
        keys.numpy().sort()
        return keys
    return keys.sort().values


def true_places(mask: Tensor) -> Tensor:
    """Where the flattened mask is true."""
    if mask.is_cpu:
        return torch.from_numpy(np.flatnonzero(mask.numpy()))
    return mask.flatten().nonzero().flatten()


def product(left: Tensor, right: Tensor, out: Tensor | None = None) -> Tensor:
    """`bmm`, which is several times quicker with the large operand on the left and contiguous."""
    return torch.bmm(left, right, out=out)


def transpose_times(left: Tensor, right: Tensor) -> Tensor:
    """left.mT @ right for a narrow `right`, without a transposed copy of `left`."""
    stacked, height, width = right.shape
    if width > 1 or not left.is_cpu:
        return product(right.mT.contiguous(), left).mT.contiguous()
    # A weighted sum of rows reads `left` once, where a matrix product would first repack it.
    rows = torch.arange(stacked * height, dtype=torch.int32)
    starts = torch.arange(0, stacked * height, height, dtype=torch.int32)
    return sparse_times(rows, starts, right.flatten(), left.flatten(0, 1)).unsqueeze(2)


def sparse_times(columns: Tensor, starts: Tensor, values: Tensor, dense: Tensor) -> Tensor:
    """For a matrix in compressed rows. Unlike torch.sparse, this has every precision anywhere."""
    return torch.embedding_bag(dense, columns, starts, per_sample_weights=values)[0]


def transposed(stack: Tensor) -> Tensor:
    """A contiguous copy. On a CPU, torch transposes in tiles only one matrix at a time."""
    if not stack.is_cpu:
        return stack.mT.contiguous()
    result = stack.new_empty(stack.mT.shape)
    for place, matrix in zip(result, stack, strict=True):
        place.copy_(matrix.T)
    return result


@cache
def keep_freed_memory() -> None:
    """Freeing one block of this size makes glibc's malloc reuse all smaller ones. Otherwise it
    hands them back, and each epoch pays for fresh pages. See M_MMAP_THRESHOLD in mallopt(3)."""
    torch.empty(31 * 2**20, dtype=torch.uint8)
