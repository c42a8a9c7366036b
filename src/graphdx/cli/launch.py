"""Start the workflow, and follow it."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, Any

from graphdx.core.config import read_yaml
from graphdx.paths import ROOT
from graphdx.workflow.warm.hooks import ONE_THREAD

CONFIG = "config.yaml"
LOG = "snakemake.log"
DEFAULT_PROFILE = ROOT / "profiles/default/config.yaml"
# An event of the logger plugin with its fields, or "exit" and the status.
Event = tuple[Any, ...]


def _default_profile() -> list[str]:
    """As options, since a profile has Snakemake build its large parser twice."""
    settings = read_yaml(DEFAULT_PROFILE)
    return ["--workflow-profile=none", *(f"--{name}={each}" for name, each in settings.items())]


def _events(snakemake: Connection, process: subprocess.Popen[bytes]) -> Iterator[Event]:
    with suppress(EOFError):
        while True:
            yield snakemake.recv()
    yield "exit", process.wait()


@contextmanager
def launched(
    work: Path, lock: IO[bytes], cores: int | None, target: str
) -> Iterator[Iterator[Event]]:
    """Run the workflow on `work`/config.yaml. No process of it outlives this block."""
    ours, theirs = Pipe()
    # -P keeps a user's folder off the module path.
    command = [sys.executable, "-P", "-m", "graphdx.workflow.engine", target]
    command += ["--snakefile", str(ROOT / "Snakefile"), *_default_profile()]
    command += ["--configfile", CONFIG, "--cores", str(cores or "all"), "--rerun-incomplete"]
    command += ["--logger", "graphdx", "--logger-graphdx-socket", str(theirs.fileno())]
    command += ["--nolock"]  # Snakemake's own lock would survive a kill; ours takes its place
    with ours, (work / LOG).open("wb") as log:
        with theirs:
            process = subprocess.Popen(
                command,
                cwd=work,
                env=os.environ | ONE_THREAD,  # or NumPy starts a thread for each core
                stdin=lock,  # which every job inherits: the folder stays locked while one lives
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        try:
            yield _events(ours, process)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
