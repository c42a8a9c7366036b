"""Basic operations, each in the way that is quickest on its device."""

from functools import cache, lru_cache

import numpy as np
import torch
from torch import Tensor
from torch.backends.cpu import get_cpu_capability

# cuBLAS's quickest kernels need rows that start at multiples of 16 bytes.
GPU_ALIGNMENT = 8
_HAS_ONEDNN = torch.backends.mkldnn.is_available() and "AVX" in get_cpu_capability()
# Multiplications in a product that is worth a call of its own.
_LARGE_PRODUCT = 1_500_000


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


def _float32_on_cpu(left: Tensor, right: Tensor, out: Tensor | None) -> Tensor:
    """torch gives these to MKL, which runs at half the rate of the others on AMD's chips."""
    stacked, height, inner = left.shape
    width = right.shape[2]
    if height * inner * width < _LARGE_PRODUCT or width == 1:
        out = left.new_empty(stacked, height, width) if out is None else out
        np.matmul(left.numpy(), right.numpy(), out=out.numpy())
        return out
    if not _HAS_ONEDNN or not left.is_contiguous():
        return torch.bmm(left, right, out=out)
    linear, pairs = torch.ops.mkldnn._linear_pointwise, zip(left, right.mT, strict=True)
    each = [linear(*pair, None, "none", [], "") for pair in pairs]
    return each[0][None] if stacked == 1 and out is None else torch.stack(each, out=out)


def product(left: Tensor, right: Tensor, out: Tensor | None = None) -> Tensor:
    """`bmm`, which is several times quicker with the large operand on the left and contiguous."""
    if left.shape[2] == 1:
        return torch.mul(left, right, out=out)
    if left.dtype == torch.float32 and left.is_cpu:
        return _float32_on_cpu(left, right, out)
    return torch.bmm(left, right, out=out)


def either_way(left: Tensor, transpose: Tensor, right: Tensor) -> Tensor:
    """`product(left, right)`, for a caller that has the `transpose` of `left`, contiguous."""
    stacked, height, width = right.shape
    if width > 1 or not left.is_cpu:
        return product(left, right)
    # A matrix product pads one column to sixteen. A weighted sum of rows wastes nothing.
    rows, starts = _every_row(stacked, height)
    return sparse_times(rows, starts, right.flatten(), transpose.flatten(0, 1)).unsqueeze(2)


@lru_cache(8)
def _every_row(stacked: int, height: int) -> tuple[Tensor, Tensor]:
    rows = torch.arange(stacked * height, dtype=torch.int32)
    return rows, rows[::height].contiguous()


def sparse_times(columns: Tensor, starts: Tensor, values: Tensor, dense: Tensor) -> Tensor:
    """For a matrix in compressed rows. Unlike torch.sparse, this has every precision anywhere."""
    return torch.embedding_bag(dense, columns, starts, per_sample_weights=values)[0]


def aligned(stack: Tensor) -> Tensor:
    """The same matrices, laid out for the left of a product."""
    if stack.is_cpu:
        return stack.contiguous()
    width = stack.shape[2]
    return torch.nn.functional.pad(stack, (0, -width % GPU_ALIGNMENT))[:, :, :width]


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
