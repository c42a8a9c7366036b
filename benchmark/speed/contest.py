"""A workload in our engine and in its peers, on one device."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from statistics import fmean

import torch
from threadpoolctl import threadpool_limits

from graphdx.methods.gnn.network import Graph, Network
from graphdx.methods.gnn.setup import Setup
from speed.limit import clock_of, least_seconds
from speed.timing import LIMIT, Timing, in_turns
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


class _AllAtOnce(Setup):
    """On a CPU vmap is quickest so, and not in the stacks that suit our engine."""

    def stacks(
        self, network: Network, graphs: Iterable[Graph], members: int
    ) -> Iterator[tuple[list[Graph], int]]:
        yield list(graphs), members


def with_peer(setup: Setup, peer: str) -> Setup:
    kind = _AllAtOnce if (peer, setup.device.type) == ("vmap", "cpu") else Setup
    return kind(resolve_name((PLAIN | LIBRARIES)[peer]), setup.device, setup.dtype)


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
            results = in_turns(works, self.repeats, self.enough_seconds, clock_of(ours.device))
        seconds, outcomes = results.pop(_OURS)
        row = partial(Timing, f"{case}, {ours.precision}", ours.device_name, seconds)
        for peer, (peer_seconds, theirs) in results.items():
            splits, shared = len(outcomes), len(theirs)
            note = f"{work.members} members on {splits} splits"
            note += f"; the peer's time is scaled from {shared}" if shared < splits else ""
            score, peer_score = (fmean(e.auc for e in side[:shared]) for side in (outcomes, theirs))
            yield row(peer, peer_seconds * splits / shared, score, peer_score, note)
        least, note = least_seconds(work, outcomes, ours)
        yield row(LIMIT, least, note=note)
