"""A device's limit: the first layer's arithmetic alone, at the best rates that it shows."""

import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import prod

import numpy as np
import torch

from graphdx.methods.gnn.kernels import product
from graphdx.methods.gnn.network import Graph, Network
from graphdx.methods.gnn.setup import Setup
from speed.timing import Clock, cpu_seconds
from speed.workload import Outcome, Workload


def _gpu_seconds() -> float:
    torch.cuda.synchronize()
    return time.perf_counter()


def clock_of(device: torch.device) -> Clock:
    return _gpu_seconds if device.type == "cuda" else cpu_seconds


def _quickest(ways: list[Callable[[], object]], device: torch.device) -> float:
    clock, times = clock_of(device), []
    for way in ways * 12:
        start = clock()
        way()
        times.append(clock() - start)
    return min(times)


@cache
def operations_per_second(device: torch.device, dtype: torch.dtype) -> float:
    """In a large square matrix product: torch's, NumPy's or our engine's."""
    size = 8192 if device.type == "cuda" else 1024
    square = torch.randn(1, size, size, device=device, dtype=dtype)
    ways: list[Callable[[], object]] = [partial(f, square, square) for f in (torch.bmm, product)]
    if square.is_cpu and dtype == torch.float32:
        ways.append(partial(np.matmul, square.numpy(), square.numpy()))
    return 2 * size**3 / _quickest(ways, device)


@cache
def updates_per_second(device: torch.device) -> float:
    """Of a weight, by the kernel of torch's fused Adam, without the optimiser's own overhead."""
    size = 2**26 if device.type == "cuda" else 2**20
    state = [[torch.ones(size, device=device)] for _ in range(4)]
    step = partial(
        torch._fused_adam_, *state, [], [torch.ones((), device=device)],
        lr=1e-3, weight_decay=0, beta1=0.9, beta2=0.999, eps=1e-8, amsgrad=False, maximize=False,
    )  # fmt: skip
    return size / _quickest([step], device)


def operations_in_a_step(network: Network, graph: Graph) -> int:
    """In the first layer's two products. A GCN's features are aggregated, and so dense;
    GraphSAGE can skip the cells at their feature's least value."""
    terms, width, _ = network.shapes(graph.features.shape[1])[0]
    core = graph.features[: graph.core]
    cells = core.size if network.architecture == "gcn" else int((core > core.min(0)).sum())
    return 4 * cells * terms * width


def least_seconds(work: Workload, outcomes: Sequence[Outcome], setup: Setup) -> tuple[float, str]:
    """And a note of how they add up."""
    operations = updates = 0
    for (graph, _), outcome in zip(work.splits, outcomes, strict=True):
        operations += outcome.steps * operations_in_a_step(work.network, graph)
        updates += outcome.steps * prod(work.network.shapes(graph.features.shape[1])[0])
    rate = operations_per_second(setup.device, setup.dtype)
    adam = updates / updates_per_second(setup.device)
    note = f"{operations / 1e9:.1f} GFLOP at {rate / 1e9:.0f} a second, and {adam:.2g} s of Adam"
    return operations / rate + adam, note
