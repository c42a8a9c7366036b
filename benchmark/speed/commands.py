"""Whole commands, from the start of Python to its exit, on two cores."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from math import nan
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from graphdx.core.files import read_tsv
from graphdx.data.public.catalogue import cohorts
from graphdx.data.public.export import export
from speed.large_cohort import write_cohort
from speed.processes import Cost, cost
from speed.timing import Timing

Command = tuple[str, ...]
Measured = tuple[Cost, float]  # with the forest's AUC

_PROGRAMS = Path(__file__).with_name("programs")
_GRAPHDX = (sys.executable, "-m", "graphdx")
_RUN = (*_GRAPHDX, "run", "--cores", "2", "--out", "out")
_FILES = ("--table", "table.tsv", "--samples", "samples.tsv", "--label", "diagnosis", "--case")
_SCORES_ONLY = (*_RUN, "--scores-only", "--models", "random_forest,logistic", *_FILES)
_SMALL, _LARGE = (150, 600), (5000, 5000)
_POPULATION = _SMALL[0] + _LARGE[0]
_REPEATS, _ENOUGH_SECONDS = 3, 40
_ON_REQUEST = "A default run, 5,000 by 5,000"  # timed only if `matching` picks it


class Row(NamedTuple):
    ours: Measured
    peer: str = ""
    theirs: Measured = Cost(nan, nan, nan), nan


def _measured(command: Command, folder: Path) -> Measured:
    """The median run, each from an empty `out`. The first may fill caches of compiled code."""
    costs: list[Cost] = []
    while len(costs) < _REPEATS and sum(each.cpu_seconds for each in costs) < _ENOUGH_SECONDS:
        shutil.rmtree(folder / "out", ignore_errors=True)
        (folder / "out").mkdir(parents=True)
        costs.append(cost(command, folder))
    if not (folder / "out/scores.tsv").exists():
        return median_low(costs), nan
    forest = read_tsv(folder / "out/scores.tsv").query("model == 'random_forest'")
    return median_low(costs), forest["auc"].mean()


@cache
def _mllabiome_python() -> str | None:
    script, uv = _PROGRAMS / "by_mllabiome.py", [sys.executable, "-m", "uv"]
    if subprocess.run(
        [*uv, "sync", "-q", "--python", sys.executable, "--script", script]
    ).returncode:
        return None
    return subprocess.check_output([*uv, "python", "find", "--script", script], text=True).strip()


def _program(program: str, *arguments: str, python: str = sys.executable) -> tuple[str, ...]:
    """With one thread for BLAS, which on tables this small is the quickest."""
    return "env", "OMP_NUM_THREADS=1", python, str(_PROGRAMS / program), *arguments


class _Rows:
    """Each input is written, and each command timed, when a row first needs it."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.public, self.simulated = cache(self._public), cache(self._simulated)
        self.on_public, self.finished = cache(self._on_public), cache(self._finished)

    def _public(self, name: str) -> Path:
        return export(name, self.scratch / name)[0].parent

    def _simulated(self, samples: int, features: int, first: int = 0) -> Path:
        """Samples of one population, from the `first` on."""
        folder = self.scratch / f"{samples}_{features}_{first}"
        write_cohort(folder, _POPULATION, features, seed=1)
        kept = slice(first, first + samples)
        table, sheet = folder / "table.tsv", folder / "samples.tsv"
        pd.read_table(table, index_col=0).iloc[:, kept].to_csv(table, sep="\t")
        pd.read_table(sheet, index_col=0).iloc[kept].to_csv(sheet, sep="\t")
        return folder

    def _on_public(self, name: str, command: Command) -> Measured:
        return _measured((*command, cohorts()[name].disease), self.public(name))

    def _finished(self) -> tuple[Measured, Path]:
        folder = self.simulated(*_SMALL)
        return _measured((*_RUN, *_FILES, "disease"), folder), (folder / "out").rename(
            folder / "run"
        )

    def beside_mllabiome(self, name: str, command: Command) -> Row:
        if not (python := _mllabiome_python()):
            return Row(self.on_public(name, command))
        peer = self.on_public(name, _program("by_mllabiome.py", python=python))
        return Row(self.on_public(name, command), "mllabiome 0.2.0", peer)

    def beside_a_script(self, name: str) -> Row:
        peer = self.on_public(name, _program("by_scikit_learn.py", "200", "logistic"))
        return Row(self.on_public(name, _SCORES_ONLY), "A scikit-learn script", peer)

    def default_run(self) -> Row:
        peer = _measured(_program("by_scikit_learn.py", "500", "disease"), self.simulated(*_SMALL))
        return Row(self.finished()[0], "A 500-tree scikit-learn forest alone", peer)

    def demo(self) -> Row:
        return Row((_measured(_RUN, self.scratch)[0], nan))

    def alone(self, command: Command, *size: int) -> Row:
        return Row(_measured(command, self.simulated(*size)))

    def on_new_samples(self, verb: str, samples: int, *options: str) -> Row:
        command = (*_GRAPHDX, verb, str(self.finished()[1]), "table.tsv", *options)
        return self.alone(command, samples, _SMALL[1], _SMALL[0])

    def by_case(self) -> Iterator[tuple[str, Callable[[], Row]]]:
        routes = {"`--scores-only`": _SCORES_ONLY, "`compare`": _program("by_compare.py")}
        for name in ("YuJ_2015", "QinJ_2012"):
            work = f"Forest and ridge on `{name}`"
            for route, command in routes.items():
                yield f"{work}, {route}", partial(self.beside_mllabiome, name, command)
            yield f"{work}, `--scores-only` again", partial(self.beside_a_script, name)
        yield "A default run, 150 by 600", self.default_run
        yield _ON_REQUEST, partial(self.alone, (*_RUN, *_FILES, "disease"), *_LARGE)
        yield "The demo", self.demo
        inspect = (*_GRAPHDX, "inspect", *_FILES[1:], "disease")
        for size in (_SMALL, _LARGE):
            yield "`inspect`, {:,} by {:,}".format(*size), partial(self.alone, inspect, *size)
        for verb, options in {"predict": (), "validate": (*_FILES[2:], "disease")}.items():
            for samples in (_SMALL[0], _LARGE[0]):
                case = f"`{verb}`, {samples:,} by {_SMALL[1]}"
                yield case, partial(self.on_new_samples, verb, samples, *options)


def cases(matching: str = "") -> Iterator[Timing]:
    with TemporaryDirectory() as scratch:
        for case, measure in _Rows(Path(scratch)).by_case():
            if not re.search(matching, case) or (case == _ON_REQUEST and not matching):
                continue
            (ours, auc), peer, (theirs, their_auc) = measure()
            note = f"{ours.wall_seconds:.1f} s on the clock; {ours.gigabytes:.1f} GB"
            seconds = ours.cpu_seconds, peer, theirs.cpu_seconds
            yield Timing(case, "cpu", *seconds, auc, their_auc, note)
