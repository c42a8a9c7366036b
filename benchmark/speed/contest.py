"""A workload in our engine and in its peers, on one device."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pkgutil import resolve_name
from statistics import fmean

import numpy as np
import torch
from threadpoolctl import threadpool_limits

from graphdx.methods.gnn.kernels import product
from graphdx.methods.gnn.network import Graph, Network
from graphdx.methods.gnn.setup import Setup
from speed.timing import LIMIT, Clock, Timing, cpu_seconds, in_turns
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
_OURS = "graphdx"


def _gpu_seconds() -> float:
    torch.cuda.synchronize()
    return time.perf_counter()


def _clock(device: torch.device) -> Clock:
    return _gpu_seconds if device.type == "cuda" else cpu_seconds


class _AllAtOnce(Setup):
    """On a CPU vmap is quickest so, and not in the stacks that suit our engine."""

    def stacks(
        self, network: Network, graphs: Iterable[Graph], members: int
    ) -> Iterator[tuple[list[Graph], int]]:
        yield list(graphs), members


def with_peer(setup: Setup, peer: str) -> Setup:
    kind = _AllAtOnce if (peer, setup.device.type) == ("vmap", "cpu") else Setup
    return kind(resolve_name((PLAIN | LIBRARIES)[peer]), setup.device, setup.dtype)


@cache
def operations_per_second(device: torch.device, dtype: torch.dtype) -> float:
    """The best rate seen in a large square matrix product: torch's, NumPy's or our engine's."""
    size, clock = 8192 if device.type == "cuda" else 1024, _clock(device)
    square = torch.randn(1, size, size, device=device, dtype=dtype)
    ways: list[Callable[[], object]] = [partial(f, square, square) for f in (torch.bmm, product)]
    if square.is_cpu and dtype == torch.float32:
        ways.append(partial(np.matmul, square.numpy(), square.numpy()))
    times = []
    for way in ways * 12:
        start = clock()
        way()
        times.append(clock() - start)
    return 2 * size**3 / min(times)


@dataclass(frozen=True)
class Contest:
    peers: Sequence[str]
    repeats: int = 3
    enough_seconds: float = 3  # after which a contender is not repeated
    # A peer that trains one member at a time is timed on so many splits, and scaled to the rest.
    serial_splits: int = 4

    def rows(self, case: str, work: Workload, ours: Setup) -> Iterator[Timing]:
        """One for each peer that has this precision, and one for the device's limit."""
        peers = [peer for peer in self.peers if peer in PLAIN or ours.dtype == torch.float32]
        works = {}
        for name in (_OURS, *peers):
            setup = ours if name == _OURS else with_peer(ours, name)
            own = work if name in (_OURS, "vmap") else work.on_first(self.serial_splits)
            own.warm_up(setup)
            works[name] = partial(own.trained, setup)
        # Only now has every peer loaded its libraries.
        with threadpool_limits(1):
            results = in_turns(works, self.repeats, self.enough_seconds, _clock(ours.device))
        seconds, outcomes = results.pop(_OURS)
        row = partial(Timing, f"{case}, {ours.precision}", ours.device_name, seconds)
        for peer, (peer_seconds, theirs) in results.items():
            splits, shared = len(outcomes), len(theirs)
            note = f"{work.members} members on {splits} splits"
            note += f"; the peer's time is scaled from {shared}" if shared < splits else ""
            score, peer_score = (fmean(e.auc for e in side[:shared]) for side in (outcomes, theirs))
            yield row(peer, peer_seconds * splits / shared, score, peer_score, note)
        operations = sum(each.operations for each in outcomes)
        rate = operations_per_second(ours.device, ours.dtype)
        note = f"{operations / 1e9:.1f} GFLOP at {rate / 1e9:.0f} a second"
        yield row(LIMIT, operations / rate, note=note)
