"""The compiled part of growing trees. One file, since numba's cache watches only the caller's.

No node sorts anything. Its samples are summed by their rank code, a bit is set for each code that
occurs, and the set bits are read in order. Samples at a feature's minimum, which are most in a
microbiome table, are skipped: their sums are what the others leave of the node's.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from graphdx.core.arrays import Floats, Ints
from graphdx.methods.trees import LEAF

# Nothing is allocated here, so arrays need no reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INNER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
_lowest_bit: Any = trailing_zeros


class Training(NamedTuple):
    values: Floats  # (features, samples)
    codes: Ints  # the same as dense ranks from 0; empty for extra trees
    labels: Floats  # (samples,) 0 or 1, a number, or one of more than two classes
    x_log_x: Floats  # of each whole number up to a tree's weight; empty for squared error
    tried: int  # features at each node


class Scratch(NamedTuple):
    """A sum is a weight, then the weighted label or each class's weight."""

    rows: Ints  # (samples,) ordered so that each node's are together
    spans: Ints  # (nodes of a tree, 2) in `rows`
    pool: Ints  # (features,) those drawn at a node come first
    raised: Ints  # (2, samples) row and code of a node's samples above code 0
    by_code: Floats  # (samples, sum); this and the next two are zero between uses
    bits: Ints  # which codes occur
    words: Ints  # which words of `bits` are not zero
    whole: Floats  # (sum,) of the node
    below: Floats  # (sum,) of the left side of a split
    state: Ints  # (1,) of the random numbers


@njit(**_INNER)
def _uniform(state: Ints) -> float:
    """SplitMix64 (Steele et al. 2014)."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (state[0] ^ state[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(11)) * 2.0**-53


@njit(**_INNER)
def _best_cut(count: int, weights: Floats, data: Training, scratch: Scratch) -> tuple[float, int]:
    """Over the first `count` of `raised`: the best score, and the first code right of its cut."""
    _, _, _, raised, by_code, bits, words, whole, below, _ = scratch
    table, width = data.x_log_x, len(whole)
    weight, total = whole[0], whole[1]
    left_weight, left_total = weight, total
    if width > 2:
        for slot in range(1, width):
            below[slot] = whole[slot]
    for each in range(count):
        row, code = raised[0, each], raised[1, each]
        own, label = weights[row], data.labels[row]
        left_weight -= own
        if width > 2:
            below[1 + np.uint32(label)] -= own
        else:
            left_total -= own * label
        if len(data.codes):
            bits[code >> 6] |= 1 << (code & 63)
            words[code >> 12] |= 1 << (code >> 6 & 63)
            by_code[code, 0] += own
            if width > 2:
                by_code[code, 1 + np.uint32(label)] += own
            else:
                by_code[code, 1] += own * label
    if not len(data.codes):  # an extra tree's one cut, before all that are raised
        bits[0] = words[0] = 1
    best, first = -np.inf, 0
    for group in range(len(words)):
        occupied, words[group] = words[group], 0
        while occupied:
            word = np.uint32(group << 6 | _lowest_bit(occupied))
            occupied &= occupied - 1
            present, bits[word] = bits[word], 0
            while present:
                code = np.uint32(word << 6 | _lowest_bit(present))
                present &= present - 1
                if len(table):
                    left, right = np.uint32(left_weight), np.uint32(weight - left_weight)
                    if width > 2:
                        score = 0.0
                        for slot in range(1, width):
                            score += table[np.uint32(below[slot])]
                            score += table[np.uint32(whole[slot] - below[slot])]
                            below[slot] += by_code[code, slot]
                            by_code[code, slot] = 0
                        score -= table[left] + table[right]
                    else:
                        a, b = np.uint32(left_total), np.uint32(total - left_total)
                        score = (table[a] + table[np.uint32(left - a)] - table[left]) + (
                            table[b] + table[np.uint32(right - b)] - table[right]
                        )
                else:
                    score = left_total**2 / left_weight
                    score += (total - left_total) ** 2 / (weight - left_weight)
                better = (score > best) & (left_weight > 0)
                best, first = score if better else best, int(code) if better else first
                left_weight += by_code[code, 0]
                left_total += by_code[code, 1]
                by_code[code, 0] = by_code[code, 1] = 0
    return best, first


@njit(**_INNER)
def _best_split(rows: Ints, weights: Floats, data: Training, scratch: Scratch) -> tuple[int, float]:
    """A feature and its threshold, or LEAF. As in scikit-learn, a constant feature counts as
    tried, but the search goes on until one varies."""
    pool, raised = scratch.pool, scratch.raised
    best, feature, cut, first = -np.inf, LEAF, 0.0, 0
    for drawn in range(len(pool)):
        pick = drawn + int(_uniform(scratch.state) * (len(pool) - drawn))
        column, pool[pick] = pool[pick], pool[drawn]
        pool[drawn], count, threshold = column, np.uint32(0), 0.0
        if len(data.codes):
            codes = data.codes[column]
            for row in rows:
                code = codes[row]
                raised[0, count], raised[1, count] = row, code
                count = np.uint32(count + (code != 0))
        else:
            values = data.values[column]
            low = high = values[rows[0]]
            for row in rows:
                low = values[row] if values[row] < low else low
                high = values[row] if values[row] > high else high
            if low < high:
                threshold = low + _uniform(scratch.state) * (np.float64(high) - low)
                for row in rows:
                    raised[0, count] = row
                    count = np.uint32(count + (values[row] > threshold))
        if count:
            score, code = _best_cut(int(count), weights, data, scratch)
            if score > best:
                best, feature, cut, first = score, column, threshold, code
        perfect = len(rows) == 2 or (len(data.x_log_x) > 0 and best == 0)
        if feature != LEAF and (perfect or drawn + 1 >= data.tried):
            break
    if feature != LEAF and len(data.codes):
        under, over = -np.inf, np.inf
        for row in rows:
            value, right = data.values[feature, row], data.codes[feature, row] >= first
            under = value if (value > under) & (not right) else under
            over = value if (value < over) & right else over
        cut = under / 2 + over / 2
    return feature, cut


@njit(**_INNER)
def _grow_tree(
    root: int, weights: Floats, data: Training, scratch: Scratch, nodes: tuple[Any, ...]
) -> int:
    """Write a tree into `nodes`, level by level from `root`; the number after its last node."""
    (feature, threshold, left, right, means), rows, spans = nodes, scratch.rows, scratch.spans
    whole, count = scratch.whole, 0
    for row in range(len(weights)):
        rows[count] = row
        count += weights[row] > 0
    spans[0, 0], spans[0, 1], node, free = 0, count, root, root + 1
    while node < free:
        start, end = spans[node - root, 0], spans[node - root, 1]
        own, mixed = rows[start:end], False
        for slot in range(len(whole)):
            whole[slot] = 0
        for row in own:
            label = data.labels[row]
            mixed |= label != data.labels[own[0]]
            whole[0] += weights[row]
            if len(whole) > 2:
                whole[1 + int(label)] += weights[row]
            else:
                whole[1] += weights[row] * label
        for slot in range(1, len(whole)):
            means[node, slot - 1] = whole[slot] / whole[0]
        column, cut = _best_split(own, weights, data, scratch) if mixed else (LEAF, 0.0)
        feature[node], threshold[node], left[node], right[node] = column, cut, LEAF, LEAF
        if column != LEAF:
            # Both sides keep their order, so that a feature is read from front to back.
            middle, moved = start, 0
            for row in own:
                goes_left = data.values[column, row] <= cut
                rows[middle] = scratch.raised[0, moved] = row
                middle, moved = middle + goes_left, moved + (not goes_left)
            for each in range(moved):
                rows[middle + each] = scratch.raised[0, each]
            left[node], right[node] = free, free + 1
            spans[free - root, 0], spans[free - root, 1] = start, middle
            spans[free + 1 - root, 0], spans[free + 1 - root, 1] = middle, end
            free += 2
        node += 1
    return free


@njit(cache=True, nogil=True, **_OPTIONS)
def grow_trees(
    roots: Ints, weights: Floats, data: Training, scratch: Scratch, nodes: tuple[Any, ...]
) -> None:
    """`roots` starts with 0 and is filled in; its last entry becomes the number of nodes."""
    for tree in range(len(weights)):
        roots[tree + 1] = _grow_tree(roots[tree], weights[tree], data, scratch, nodes)
