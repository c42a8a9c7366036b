"""Random numbers as a hash of a seed and a counter.

They are drawn on the device, for a whole stack at once. They are the same on a CPU and a GPU, and
a seed's numbers do not depend on what is drawn beside them.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from graphdx.core.arrays import Floats

# The multipliers of Chris Wellons's public-domain hash lowbias32, as signed integers.
_FIRST, _SECOND = 0x7FEB352D, 0x846CA68B - 2**32


def _mix(words: Tensor) -> Tensor:
    """In place. Products wrap around; the mask makes the shift of a signed word logical."""
    words *= _FIRST
    words ^= (words >> 15).bitwise_and_(2**17 - 1)
    return words.mul_(_SECOND)


def random_words(seeds: Tensor, count: int) -> Tensor:
    """(*seeds.shape, count) int32 from int32 seeds. A word can be the seed of further ones."""
    counters = torch.arange(1, count + 1, dtype=torch.int32, device=seeds.device)
    return _mix(_mix(seeds.clone())[..., None] ^ _mix(counters))


def uniform(seeds: Tensor, count: int) -> Tensor:
    """(*seeds.shape, count) float32 in [0, 1), from the 24 bits that are best mixed."""
    return random_words(seeds, count).bitwise_right_shift_(8).add_(2**23).float().mul_(2**-24)


def bootstraps(seeds: Tensor, chances: Sequence[Floats]) -> Tensor:
    """(G, M, L) how often each of a graph's labelled nodes is drawn, in as many draws as it has.

    `seeds` is (G, M), and `chances[g]` sums to 1. L is the most that any graph has.
    """
    longest = max(map(len, chances))
    bounds, counted = np.ones((len(chances), longest)), np.zeros((len(chances), 1, longest))
    for graph, own in enumerate(chances):
        bounds[graph, : len(own) - 1] = own[:-1].cumsum()
        counted[graph, :, : len(own)] = 1
    draws = uniform(seeds, longest)
    ends, ones = (torch.from_numpy(each).to(draws) for each in (bounds, counted))
    drawn = torch.searchsorted(ends, draws.flatten(1), right=True).view_as(draws)
    return torch.zeros_like(draws).scatter_add_(2, drawn, ones.expand_as(draws))
