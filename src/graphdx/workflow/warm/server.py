"""Runs each script that a client names in a fork of this process. It computes nothing itself."""

import atexit
import gc
import marshal
import os
import runpy
import selectors
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graphdx.workflow.warm.loading import load_for, note_loaded


class Job(NamedTuple):
    script: str
    environment: dict[str, str]
    notes: Path
    client: socket.socket  # while the fork has this open, it is waited for even if we die

    def run(self) -> None:
        os.environ.clear()
        os.environ.update(self.environment)
        tempfile.tempdir = None
        gc.enable()
        before = set(sys.modules)
        runpy.run_path(self.script, run_name="__main__")
        note_loaded(self.notes, before)


class Server:
    def __init__(self, folder: Path, listener: socket.socket, lifeline: socket.socket) -> None:
        self.folder, self.listener, self.lifeline = folder, listener, lifeline
        self.forks: dict[socket.socket, int] = {}
        self.woken, self.waking = socket.socketpair()
        self.waking.setblocking(False)
        signal.set_wakeup_fd(self.waking.fileno())
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the jobs and Snakemake too

    def _leave(self) -> None:
        """Make a fork an ordinary process."""
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for each in (self.listener, self.lifeline, self.woken, self.waking, *self.forks):
            each.close()

    def _start(self) -> Job | None:
        client, _ = self.listener.accept()
        try:
            with client.makefile("rb") as request:
                script, environment = marshal.load(request)
            text = Path(script).read_text(encoding="utf-8")
        except (EOFError, OSError):  # the client was killed
            client.close()
            return None
        # Snakemake's copy is called tmp<letters>.<the script's name>.
        notes = self.folder / Path(script).name.partition(".")[2]
        load_for(text, notes)
        # A collection in the fork would write to, and so copy, every page that it shares.
        gc.freeze()
        if pid := os.fork():
            self.forks[client] = pid
            return None
        self._leave()
        return Job(script, environment, notes, client)

    def _reap(self, client: socket.socket, kill: bool) -> None:
        if kill:
            os.kill(self.forks[client], signal.SIGKILL)
        ended, status = os.waitpid(self.forks[client], 0 if kill else os.WNOHANG)
        if ended:
            del self.forks[client]
            code = os.waitstatus_to_exitcode(status)
            with client, suppress(OSError):
                client.send(bytes([code if code >= 0 else 128 - code]))

    def _readable(self) -> list[object]:
        with selectors.PollSelector() as selector:
            for each in (self.listener, self.lifeline, self.woken, *self.forks):
                selector.register(each, selectors.EVENT_READ)
            return [key.fileobj for key, _ in selector.select()]

    def serve(self) -> Job | None:
        """Returns in each fork with its job, and at last here with none.

        A client or Snakemake says no more, so its socket is readable only once it is gone.
        """
        while True:
            ready = self._readable()
            if self.woken in ready:
                self.woken.recv(4096)
            for client in list(self.forks):
                self._reap(client, kill=client in ready or self.lifeline in ready)
            if self.lifeline in ready:
                return None
            if self.listener in ready and (job := self._start()):
                return job


def _exit_early() -> None:
    """The last of the exit handlers. Unloading the libraries would take up to a second."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)


if __name__ == "__main__":
    status = 1
    atexit.register(_exit_early)
    gc.disable()
    listening, alive = (socket.socket(fileno=int(each)) for each in sys.argv[2:])
    try:
        if given := Server(Path(sys.argv[1]), listening, alive).serve():
            given.run()
        status = 0
    except SystemExit as ending:
        status = int(bool(ending.code))
        raise
