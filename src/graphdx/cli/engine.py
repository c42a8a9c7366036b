"""Snakemake in a process group of its own, which reports to `graphdx run` and dies with it.

Run as `python -m graphdx.cli.engine SOCKET ARGUMENTS...`, with Snakemake's arguments.
"""

import io
import os
import signal
import sys
from contextlib import redirect_stdout
from logging import LogRecord
from multiprocessing.connection import Connection
from threading import Lock, Thread

from snakemake.cli import args_to_api, parse_args
from snakemake.logging import logger

_FIELDS = {
    "progress": ("done", "total"),
    "job_info": ("jobid", "rule_name", "wildcards"),
    "job_finished": ("job_id",),
    "job_error": ("jobid", "log"),
}


def _die_with(parent: Connection) -> None:
    """The parent sends nothing, so its end of the socket is readable only once it is closed."""
    parent.poll(None)
    os.killpg(0, signal.SIGKILL)


def _snakemake(arguments: list[str]) -> bool:
    parser, options = parse_args(arguments)
    return args_to_api(options, parser)


def _main(parent: Connection, arguments: list[str]) -> bool:
    Thread(target=_die_with, args=[parent], daemon=True).start()
    sending = Lock()

    def forward(record: LogRecord) -> bool:
        event = str(getattr(record, "event", ""))
        if event in _FIELDS:
            with sending:
                parent.send((event, *(getattr(record, name) for name in _FIELDS[event])))
        return True

    with redirect_stdout(io.StringIO()) as summary:
        if not _snakemake([*arguments, "--summary"]):
            return False
    rows = [line.split("\t") for line in summary.getvalue().splitlines() if "\t" in line]
    parent.send(("outputs", [row[0] for row in rows[1:]]))
    logger.addFilter(forward)
    return _snakemake(arguments)


if __name__ == "__main__":
    sys.exit(0 if _main(Connection(int(sys.argv[1])), sys.argv[2:]) else 1)
