"""What a whole command costs, with every process that it starts."""

import os
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

import psutil

_SAMPLING_SECONDS = 0.2


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    gigabytes: float


def _as_for_a_user() -> dict[str, str]:
    """Python keeps its bytecode, and each program chooses its own threads."""
    unusual = ("PYTHONDONTWRITEBYTECODE", "_NUM_THREADS")
    return {name: value for name, value in os.environ.items() if not name.endswith(unusual)}


def _sample_memory(root: psutil.Process, ended: Event, samples: list[int]) -> None:
    """Of all processes together. Linux's PSS counts a page that they share once."""
    while not ended.wait(_SAMPLING_SECONDS):
        with suppress(psutil.Error):
            used = [each.memory_full_info() for each in (root, *root.children(recursive=True))]
            samples.append(sum(getattr(each, "pss", each.rss) for each in used))


def cost(command: Sequence[str | Path], folder: Path) -> Cost:
    """Memory is the most that a sample saw."""
    log, ended, samples = folder / "output.txt", Event(), [0]
    start = time.perf_counter()
    with log.open("w") as output:
        process = psutil.Popen(
            command, cwd=folder, env=_as_for_a_user(), stdout=output, stderr=output
        )
    Thread(target=_sample_memory, args=(process, ended, samples), daemon=True).start()
    _, status, used = os.wait4(process.pid, 0)
    ended.set()
    if status:
        raise subprocess.SubprocessError(f"{command} failed:\n{log.read_text()[-2000:]}")
    return Cost(used.ru_utime + used.ru_stime, time.perf_counter() - start, max(samples) / 1e9)
