"""A row of the table of results, and how its times are taken."""

import resource
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import nan
from typing import TypeVar

Name = TypeVar("Name")
Result = TypeVar("Result")
Clock = Callable[[], float]
# As a peer: the time of the operations that nobody avoids, at the best rate of the device.
LIMIT = "limit"


@dataclass(frozen=True)
class Timing:
    """A case beside one peer. A case with several peers has several rows."""

    case: str
    device: str
    seconds: float
    peer: str = ""
    peer_seconds: float = nan
    score: float = nan  # test AUC, so that speed is not bought with accuracy
    peer_score: float = nan
    note: str = ""


def cpu_seconds() -> float:
    """Of this process and its ended children. Other work disturbs this less than wall time."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def in_turns(
    works: Mapping[Name, Callable[[], Result]],
    repeats: int,
    enough: float = float("inf"),
    clock: Clock = cpu_seconds,
) -> dict[Name, tuple[float, Result]]:
    """Each one's median time and last result. They take turns, so that a change in load hits all.

    One that has taken `enough` seconds is not repeated.
    """
    times: dict[Name, list[float]] = {name: [] for name in works}
    results = {}
    for _ in range(repeats):
        for name, work in works.items():
            if sum(times[name]) < enough:
                start = clock()
                results[name] = work()
                times[name].append(clock() - start)
    return {name: (statistics.median(times[name]), results[name]) for name in works}


def median_seconds(
    work: Callable[[], Result], repeats: int = 3, warm_up: bool = True
) -> tuple[float, Result]:
    """The median CPU time, and the last result."""
    if warm_up:
        work()
    return in_turns({"": work}, repeats)[""]
