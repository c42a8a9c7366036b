"""Runs each script that a client names in a fork of this process. It computes nothing itself."""

import gc
import marshal
import os
import runpy
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from graphdx.workflow.warm.loading import load_for, note_loaded


class Server:
    def __init__(self, folder: Path, listener: socket.socket, lifeline: socket.socket) -> None:
        self.folder, self.listener, self.lifeline = folder, listener, lifeline
        self.jobs: dict[socket.socket, BaseProcess] = {}

    def _work(self, script: str, environment: dict[str, str], notes: Path) -> None:
        """In the fork. It keeps its client's socket, so that it is waited for even if we die."""
        for each in (self.listener, self.lifeline, *self.jobs):
            each.close()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        os.environ.clear()
        os.environ.update(environment)
        tempfile.tempdir = None
        gc.enable()
        before = set(sys.modules)
        runpy.run_path(script, run_name="__main__")
        note_loaded(notes, before)

    def _start(self) -> None:
        client, _ = self.listener.accept()
        try:
            with client.makefile("rb") as request:
                script, environment = marshal.load(request)
            text = Path(script).read_text(encoding="utf-8")
        except (EOFError, OSError):  # the client was killed
            client.close()
            return
        # Snakemake's copy is called tmp<letters>.<the script's name>.
        notes = self.folder / Path(script).name.partition(".")[2]
        load_for(text, notes)
        # A collection in the fork would write to, and so copy, every page that it shares.
        gc.freeze()
        job = get_context("fork").Process(target=self._work, args=(script, environment, notes))
        job.start()
        self.jobs[client] = job

    def _end(self, client: socket.socket) -> None:
        job = self.jobs.pop(client)
        job.kill()
        job.join()
        status = job.exitcode or 0
        job.close()
        with client, suppress(OSError):
            client.send(bytes([status if status >= 0 else 128 - status]))

    def serve(self) -> None:
        """A client or Snakemake says no more, so its socket is readable only once it is gone."""
        ready: list[object] = []
        while self.lifeline not in ready:
            if self.listener in ready:
                self._start()
            sentinels = [job.sentinel for job in self.jobs.values()]
            ready = list(wait([self.listener, self.lifeline, *self.jobs, *sentinels]))
            for client, job in list(self.jobs.items()):
                if {self.lifeline, client, job.sentinel} & set(ready):
                    self._end(client)


if __name__ == "__main__":
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the jobs and Snakemake too
    listening, alive = (socket.socket(fileno=int(each)) for each in sys.argv[2:])
    Server(Path(sys.argv[1]), listening, alive).serve()
    os._exit(0)  # unloading the libraries takes a second
