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

from graphdx.paths import ROOT

CONFIG = "config.yaml"
LOG = "snakemake.log"
# A name from `engine._FIELDS` and those fields; "outputs" and the files; "exit" and the status.
Event = tuple[Any, ...]


def _events(engine: Connection, process: subprocess.Popen[bytes]) -> Iterator[Event]:
    with suppress(EOFError):
        while True:
            yield engine.recv()
    yield "exit", process.wait()


@contextmanager
def launched(work: Path, lock: IO[bytes], cores: int | None) -> Iterator[Iterator[Event]]:
    """Run the workflow on `work`/config.yaml. No process of it outlives this block."""
    ours, theirs = Pipe()
    # -P keeps a user's folder off the module path.
    command = [sys.executable, "-P", "-m", "graphdx.cli.engine", str(theirs.fileno())]
    command += ["--snakefile", str(ROOT / "Snakefile"), "--configfile", CONFIG]
    # Snakemake's own lock would survive a kill; ours takes its place.
    command += ["--cores", str(cores or "all"), "--nolock", "--rerun-incomplete"]
    with ours, (work / LOG).open("wb") as log:
        with theirs:
            process = subprocess.Popen(
                command,
                cwd=work,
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
