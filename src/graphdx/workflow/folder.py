"""The folder of `--out`, which may also hold the user's own files.

Snakemake overwrites and deletes as it sees fit, so it gets a subfolder to itself. A finished
run's results are copied out of there, and recorded by checksum so that graphdx knows its own.
The last run's results stay until then, and a journal makes the change whole even across a kill.
"""

import fcntl
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from graphdx.core import layout
from graphdx.core.errors import InputError
from graphdx.core.files import atomic, checksum, read_json, write_json
from graphdx.data.readers.names import listing
from graphdx.workflow.earlier import moved_aside, name_for_earlier, supersedes


def _take(lock: IO[bytes]) -> bool:
    # The jobs of a run that was just killed take a moment to end.
    for _ in range(20):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.05)
        else:
            return True
    return False


def _published(name: str) -> str:
    """A private result is copied too, since the next run overwrites Snakemake's own."""
    return f"{layout.PRIVATE_COPIES}/{name}" if name.startswith("work/") else name


def _copy(source: Path, target: Path) -> None:
    with atomic(target) as scratch:
        shutil.copy2(source, scratch)


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def work(self) -> Path:
        return self.path / layout.WORK

    @property
    def _record(self) -> Path:
        return self.work / "copied.json"

    @property
    def _journal(self) -> Path:
        return self.work / "replacing.json"

    @property
    def _incoming(self) -> Path:
        return self.work / "incoming"

    @contextmanager
    def locked(self) -> Iterator[IO[bytes]]:
        """Yield the open lock file. The system frees it when the last process that has it ends."""
        lock_file = self.work / "graphdx.lock"
        if self.work.is_dir() and any(self.work.iterdir()) and not lock_file.exists():
            raise InputError(f"{self.work} is not graphdx's. Move it, or choose another --out.")
        self.work.mkdir(parents=True, exist_ok=True)
        with lock_file.open("a+b") as lock:
            if not _take(lock):
                raise InputError(
                    f"Another graphdx run is using {self.path}. Wait, or choose another --out."
                )
            self._finish_replacing()
            yield lock

    def _recorded(self) -> dict[str, str]:
        return read_json(self._record) if self._record.exists() else {}

    def _own_names(self) -> list[str]:
        """The copies that are still as graphdx left them."""
        return [
            name
            for name, digest in self._recorded().items()
            if (path := self.path / name).is_file()
            and not path.is_symlink()
            and checksum(path) == digest
        ]

    def holds(self, names: list[str], source: Path) -> bool:
        """Whether these very results are here already."""
        own, recorded = self._own_names(), self._recorded()
        return all(name in own and recorded[name] == checksum(source / name) for name in names)

    def require_safe_inputs(self, inputs: Iterable[Path]) -> None:
        own = {(self.path / name).resolve() for name in self._own_names()}
        for path in inputs:
            if path.resolve() in own or path.resolve().is_relative_to(self.work.resolve()):
                raise InputError(f"{path} is among the files that this run replaces. Move it.")

    def require_room(self, names: Iterable[str]) -> None:
        own = {self.path / name for name in self._own_names()}
        paths = [self.path / name for name in names if not name.startswith(("work/", layout.WORK))]
        taken = [p for p in paths if (p.exists() or p.is_symlink()) and p not in own]
        taken += sorted({path.parent for path in paths if path.parent.is_file()})
        taken += [path for path in [self.path / layout.EARLIER] if own and path.is_file()]
        if taken:
            raise InputError(
                f"graphdx would overwrite {listing(map(str, taken), 3)}, which it did not write "
                "or which changed since. Move such files, or choose another --out."
            )

    def _finish_replacing(self) -> None:
        """Carry out the journal. After a kill at any point, this can simply run again."""
        if not self._journal.exists():
            return
        journal = read_json(self._journal)
        folders = {(self.path / name).parent for name in self._recorded()}
        if self._recorded() != journal["files"]:
            for name in self._own_names():
                if journal["aside"]:
                    _copy(self.path / name, self.path / moved_aside(name, journal["aside"]))
                (self.path / name).unlink()
            write_json(journal["files"], self._record)
        waiting = [name for name in journal["files"] if (self._incoming / name).exists()]
        self.require_room(waiting)
        for name in waiting:
            _copy(self._incoming / name, self.path / name)
        for folder in folders:
            with suppress(OSError):  # unless it is empty now
                os.removedirs(folder)
        self._journal.unlink()
        shutil.rmtree(self._incoming)

    def publish(self, names: list[str], source: Path) -> Path | None:
        """Put these results in place of the last ones. Gives the folder that those were moved to,
        unless the new ones hold all that they did."""
        self.require_room(names)
        shutil.rmtree(self._incoming, ignore_errors=True)
        for name in names:
            _copy(source / name, self._incoming / _published(name))
        files = {each: checksum(self._incoming / each) for each in map(_published, names)}
        own = self._own_names()
        kept = own and files != self._recorded() and not supersedes(source, self.path, own)
        aside = name_for_earlier(self.path, self._record) if kept else ""
        write_json({"files": files, "aside": aside}, self._journal)
        self._finish_replacing()
        return self.path / layout.EARLIER / aside if aside else None

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """For reading several results, which must all be of one run."""
        if os.access(self._journal, os.R_OK):
            with self.locked():
                pass
        before = self._recorded() if os.access(self._record, os.R_OK) else None
        yield
        if before is not None and (self._journal.exists() or self._recorded() != before):
            raise InputError(f"A run is just now replacing the results in {self.path}. Try again.")
