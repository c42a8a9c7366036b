"""A sparse matrix times a dense one, in tiles that fit a processor's first cache.

MKL's and FBGEMM's sparse products read the dense side from further away, and on a table that is
a quarter full they are no quicker than a dense product.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, void
from numba.core import cgutils
from numba.extending import intrinsic

from graphdx.core.arrays import Floats, Ints

# Of a tile of the dense side: 32 kB.
DEPTH, WIDTH = 128, 64


def _typed_add_rows(
    _: Any, sums: Any, row: Any, tile: Any, places: Any, values: Any, start: Any, end: Any
) -> Any:
    """`sums[row] += values[start:end] @ tile[places[start:end]]`, with the sum in registers.

    numba's own loops keep it in memory, and take twice as long. LLVM fits the vector to any CPU.
    """

    def generate(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        sums, tile, places, values = (
            context.make_array(signature.args[at])(context, code, arguments[at]).data
            for at in (0, 2, 3, 4)
        )
        row, start, end = (arguments[at] for at in (1, 5, 6))
        vector, lanes = (ir.VectorType(each, WIDTH) for each in (ir.FloatType(), ir.IntType(32)))
        target = code.gep(code.bitcast(sums, vector.as_pointer()), [row])
        rows = code.bitcast(tile, vector.as_pointer())
        total = cgutils.alloca_once_value(code, code.load(target, align=4))
        with cgutils.for_range(code, end, start) as entry:
            place, value = (code.load(code.gep(each, [entry.index])) for each in (places, values))
            first = code.insert_element(vector(None), value, row.type(0))
            read = code.load(code.gep(rows, [code.zext(place, row.type)]), align=4)
            term = code.fmul(code.shuffle_vector(first, first, lanes(None)), read, "", ["contract"])
            code.store(code.fadd(code.load(total), term, "", ["contract"]), total)
        code.store(code.load(total), target, align=4)

    return void(sums, row, tile, places, values, start, end), generate


_add_rows: Any = intrinsic(_typed_add_rows)


@njit(cache=True)
def compress(matrices: Floats, entries: int) -> tuple[Ints, Ints, Floats]:
    """Where each row starts in each tile, (G, tiles, rows + 1); its places there; its values."""
    stacked, height, width = matrices.shape
    starts = np.empty((stacked, (width + DEPTH - 1) // DEPTH, height + 1), np.int64)
    # Every cell is written, and a zero then overwritten: a test for it would be mispredicted.
    places, values, filled = np.empty(entries + 1, np.uint8), np.empty(entries + 1, np.float32), 0
    for graph, tile in np.ndindex(starts.shape[:2]):
        for row in range(height):
            starts[graph, tile, row] = filled
            for place, value in enumerate(matrices[graph, row, tile * DEPTH : (tile + 1) * DEPTH]):
                places[filled], values[filled] = place, value
                filled += value != 0
        starts[graph, tile, height] = filled
    return starts, places, values


@njit(cache=True, nogil=True)
def multiply(
    starts: Ints,
    places: Ints,
    values: Floats,
    column: Floats,
    row: Floats,
    right: Floats,
    out: Floats,
    scratch: Floats,
    first: int,
    last: int,
) -> None:
    """Rows `first` to `last` of `out = (sparse + outer(column, row)) @ right`, for each graph."""
    tile, base, sums = scratch[:DEPTH], scratch[DEPTH], scratch[DEPTH + 1 :]
    for graph in range(len(out)):
        for left in range(0, out.shape[2], WIDTH):
            sums[:], base[:] = 0, 0
            for number, bounds in enumerate(starts[graph]):
                for inner in range(number * DEPTH, min((number + 1) * DEPTH, right.shape[1])):
                    source, weight = right[graph, inner, left : left + WIDTH], row[graph, inner]
                    for lane in range(len(source)):
                        tile[inner % DEPTH, lane] = source[lane]
                        base[lane] += weight * source[lane]
                for at in range(first, last):
                    _add_rows(sums, at - first, tile, places, values, bounds[at], bounds[at + 1])
            for at in range(first, last):
                target, weight = out[graph, at, left : left + WIDTH], column[graph, at]
                for lane in range(len(target)):
                    target[lane] = sums[at - first, lane] + weight * base[lane]
