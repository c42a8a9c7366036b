"""A workload in our engine and in its peers, on one device."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pkgutil import resolve_name

import numpy as np
import torch

from graphdx.methods.gnn.setup import Setup
from speed.timing import Clock, Timing, cpu_seconds, in_turns
from speed.workload import Workload

PLAIN = {
    "dense loop": "speed.plain_engines:LoopEngine",
    "vmap": "speed.plain_engines:VmapEngine",
}
# As their users run them: in float32, one member at a time.
LIBRARIES = {
    "DGL": "graphdx.methods.gnn.dgl_engine:DGLEngine",
    "PyG": "speed.pyg_engine:PyGEngine",
}
LIMIT = "limit"
_OURS = "graphdx"


def _gpu_seconds() -> float:
    torch.cuda.synchronize()
    return time.perf_counter()


def _clock(device: torch.device) -> Clock:
    return _gpu_seconds if device.type == "cuda" else cpu_seconds


def with_peer(setup: Setup, peer: str) -> Setup:
    return replace(setup, engine_class=resolve_name((PLAIN | LIBRARIES)[peer]))


@cache
def operations_per_second(device: torch.device, dtype: torch.dtype) -> float:
    """The best rate seen in a large square matrix product, by torch or by NumPy."""
    size, clock = 8192 if device.type == "cuda" else 1024, _clock(device)
    square = torch.randn(size, size, device=device, dtype=dtype)
    operands = [square, square.numpy()] if square.is_cpu and dtype == torch.float32 else [square]
    times = []
    for operand in operands * 8:
        start = clock()
        _ = operand @ operand
        times.append(clock() - start)
    return 2 * size**3 / min(times)


def contest(
    case: str, work: Workload, ours: Setup, peers: Sequence[str], repeats: int, enough: float
) -> Iterator[Timing]:
    """A row for each peer, and one for the device's limit."""
    setups = {_OURS: ours} | {
        peer: with_peer(ours, peer)
        for peer in peers
        if peer in PLAIN or ours.dtype == torch.float32
    }
    for setup in setups.values():
        work.warm_up(setup)
    works = {name: partial(work.aucs, setup) for name, setup in setups.items()}
    results = in_turns(works, repeats, enough, _clock(ours.device))
    seconds, aucs = results.pop(_OURS)
    row = Timing(f"{case}, {ours.precision}", ours.device_name, seconds, score=float(np.mean(aucs)))
    note = f"{work.members} members on {len(work.splits)} splits"
    for peer, (theirs, aucs) in results.items():
        yield replace(
            row, peer=peer, peer_seconds=theirs, peer_score=float(np.mean(aucs)), note=note
        )
    rate = operations_per_second(ours.device, ours.dtype)
    note = f"{work.operations / 1e9:.1f} GFLOP at {rate / 1e9:.0f} a second"
    yield replace(row, peer=LIMIT, peer_seconds=work.operations / rate, note=note)
