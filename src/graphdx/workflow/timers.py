"""Snakemake sets a timer each time that it schedules, and cannot exit before the last rings."""

import threading


def _cancel_at_exit() -> None:
    threading.main_thread().join()  # which returns before Python waits for the other threads
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def exit_without_waiting() -> None:
    threading.Thread(target=_cancel_at_exit, daemon=True).start()
