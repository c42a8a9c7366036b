"""Snakemake's side: start the server, and send the rules' scripts to it."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

# What Snakemake sets for a job of one thread. Libraries read these when they are imported.
ONE_THREAD = {
    **{f"{each}_NUM_THREADS": "1" for each in ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")},
    "VECLIB_MAXIMUM_THREADS": "1",
}
_STRICT = "set -euo pipefail +o posix;"


def _redirection(address: Path) -> str:
    """A bash function that is named after our Python, and so takes the calls to it.

    A job in a conda environment or a container calls `python`, and goes past it.
    """
    python = sys.executable
    client = shlex.join([python, "-IS", str(Path(__file__).with_name("client.py")), str(address)])
    return (
        f"{python}() if [[ $#,$OMP_NUM_THREADS,$* == 1,1,*.snakemake/scripts/*.py ]]; "
        f'then exec {client} "$1"; else command {python} "$@"; fi;'
    )


@contextmanager
def _server(address: Path, listener: socket.socket) -> Iterator[None]:
    """It ends when our end of the lifeline closes, which a kill does too."""
    ours, theirs = socket.socketpair()
    descriptors = listener.fileno(), theirs.fileno()
    command = [sys.executable, "-P", "-m", "graphdx.workflow.warm.server", str(address.parent)]
    # Without the last, an import that asks for CUDA would leave it unusable in every fork.
    environment = os.environ | ONE_THREAD | {"PYTORCH_NVML_BASED_CUDA_CHECK": "1"}
    with theirs, listener:
        process = subprocess.Popen(
            [*command, *map(str, descriptors)], env=environment, pass_fds=descriptors
        )
    with process, ours:
        yield


@contextmanager
def warm_jobs() -> Iterator[str]:
    """Yield the `shell.prefix` under which scripts run warm, or as ever where they cannot."""
    # macOS's own libraries do not survive a fork.
    usable = sys.platform == "linux" and shutil.which("bash")
    if not usable or shlex.quote(sys.executable) != sys.executable:
        yield ""
        return
    # The folder keeps other users out.
    with TemporaryDirectory(prefix="graphdx-") as folder, socket.socket(socket.AF_UNIX) as listener:
        address, inside = Path(folder, "socket"), os.open(folder, os.O_PATH)
        with suppress(OSError):  # a file system without sockets: the clients find none
            listener.bind(f"/proc/self/fd/{inside}/{address.name}")
            listener.listen(socket.SOMAXCONN)
        os.close(inside)
        if not address.exists():
            yield ""
            return
        with _server(address, listener):
            yield f"{_STRICT} {_redirection(address)}"
