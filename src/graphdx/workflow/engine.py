"""Snakemake's own process. Run as a module, this is the `snakemake` command."""

import threading

from graphdx.core.collecting import collect_rarely


def _cancel_timers() -> None:
    """Snakemake sets one each time that it schedules, and could not exit before the last rang."""
    threading.main_thread().join()  # which returns before Python waits for the other threads
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def lighten() -> None:
    collect_rarely()
    threading.Thread(target=_cancel_timers, daemon=True).start()


if __name__ == "__main__":
    lighten()
    from snakemake.cli import main

    main()
