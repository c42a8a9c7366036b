"""The GPU command's course: checks, then timings for as long as its time allows."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import torch

from graphdx.data.simulate import simulate_microbiome
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup
from speed.contest import PLAIN, Contest
from speed.gpu_checks import Check, agreement, engine_checks, peer_checks
from speed.tables import as_table, gnn_cells
from speed.timing import Timing
from speed.workload import Posed, Workload, leak_free_splits, workloads


@dataclass(frozen=True)
class Scale:
    cohorts: Mapping[str, tuple[int, int]]  # subjects, of whom a quarter have two samples; features
    splits: int
    members: int
    repeats: int


FULL = Scale({"IBD's size": (1087, 1025), "CRC's size": (392, 335)}, 100, 10, 3)
TINY = Scale({"tiny": (48, 24)}, 3, 1, 1)


def _simulated(subjects: int, features: int, splits: int) -> list[Posed]:
    cohort = simulate_microbiome(subjects=subjects, features=features)
    return leak_free_splits(cohort, Settings(), splits)


@dataclass
class Course:
    setups: Sequence[Setup]
    scale: Scale
    deadline: float  # by time.monotonic; no case starts after it
    checks: list[Check] = field(default_factory=list)
    rows: list[Timing] = field(default_factory=list)

    def _passes(self, checks: Iterable[Check]) -> bool:
        first = len(self.checks)
        for check in checks:
            print(f"{'ok' if check.passed else 'FAILED':6} {check.case}: {check.found}", flush=True)
            self.checks.append(check)
        return all(check.passed for check in self.checks[first:])

    def _cases(self) -> Iterator[tuple[str, Workload, Setup]]:
        for name, size in self.scale.cohorts.items():
            splits = _simulated(*size, self.scale.splits)
            for title, work in workloads(splits, self.scale.members).items():
                yield from ((f"{title}, {name}", work, setup) for setup in self.setups)

    def run(self) -> None:
        small = _simulated(60, 40, 2)
        self._passes(check for setup in self.setups for check in engine_checks(small, setup))
        peers = [
            peer
            for peer in (*PLAIN, "PyG")
            if self._passes(c for setup in self.setups for c in peer_checks(small, setup, peer))
        ]
        contest = Contest(peers, self.scale.repeats, enough_seconds=2, serial_splits=2)
        for case, work, setup in self._cases():
            if time.monotonic() > self.deadline:
                print(f"Out of time: {case} and later cases were left out.")
                return
            comparable = work if work.method == "bagging" else replace(work, members=1)
            if self._passes([agreement(case, comparable, setup, last=1)]) and peers:
                try:
                    self.rows += contest.rows(case, work, setup)
                except torch.OutOfMemoryError:
                    print(f"{case}, {setup.precision}: too little memory to time it.")

    def summary(self) -> str:
        passed = sum(check.passed for check in self.checks)
        verdict = f"{passed} of {len(self.checks)} checks against the CPU passed."
        if not self.rows:
            return f"{verdict} Nothing was timed."
        return (
            f"{gnn_cells(as_table(self.rows)).to_string(index=False)}\n\n"
            f"{self.scale.members} members on each of {self.scale.splits} splits. A ratio is the "
            "peer's time over ours, in brackets if the peer is in float32 and we are not.\n"
            "The dense loop and PyG train one member at a time; their times are scaled from 2 "
            f"splits.\n{verdict}"
        )
