"""A finished run's tables, as figures and the report read them."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from graphdx.core.arrays import Bools, Floats
from graphdx.core.cohort import Cohort
from graphdx.core.cohort_file import load_cohort
from graphdx.core.files import PathLike, read_json, read_tsv
from graphdx.core.layout import COHORT, GATHERED, Layout
from graphdx.core.protocols import PROTOCOLS
from graphdx.core.target import Target


def prediction_columns(target: Target) -> list[str]:
    if target.task == "multiclass":
        return [f"probability_{name}" for name in target.classes]
    return ["probability" if target.task == "binary" else "prediction"]


def predicted(rows: pd.DataFrame, target: Target) -> Floats:
    """(rows, *target.outputs) from rows of `Results.predictions`."""
    return rows[prediction_columns(target)].to_numpy(float).reshape(len(rows), *target.outputs)


def _load(path: str) -> Any:
    return {".npz": load_cohort, ".json": read_json}.get(Path(path).suffix, read_tsv)(path)


class Results:
    """Every table has the columns dataset, protocol and model, and covers the studies' runs."""

    def __init__(self, folder: PathLike, load: Callable[[str], Any] | None = None) -> None:
        """`load` gives the content of a path within the folder, if that is not on the disk."""
        self.layout = Layout(str(folder))
        self._load = cache(load or (lambda path: _load(self.layout(path))))

    def drawing_in(self, folder: PathLike) -> "Results":
        return Results(folder, self._load)

    def read(self, pattern: str, **wildcards: str) -> Any:
        return self._load(pattern.format(**wildcards))

    def _table(self, name: str) -> pd.DataFrame:
        return self.read(GATHERED[name])

    @property
    def scores(self) -> pd.DataFrame:
        """A row per split, on its test samples."""
        return self._table("scores")

    @property
    def predictions(self) -> pd.DataFrame:
        """A row per split and test sample."""
        return self._table("predictions")

    @property
    def choices(self) -> pd.DataFrame:
        """A row per split and setting."""
        return self._table("choices")

    @property
    def sweeps(self) -> pd.DataFrame:
        """A row per split and candidate, on its validation samples."""
        return self._table("sweeps")

    @property
    def stages(self) -> pd.DataFrame:
        """A row per split and size of a panel, on its test samples."""
        return self._table("stages")

    @property
    def declined(self) -> pd.DataFrame:
        return self._table("declined")

    @property
    def devices(self) -> pd.DataFrame:
        return self._table("devices")

    def cohort(self, dataset: str) -> Cohort:
        return self.read(COHORT, dataset=dataset)

    def md_graph(
        self, dataset: str, protocol: str, distance: str = "cosine", perc_val: float = 10
    ) -> Bools:
        """(n, n) the protocol's MD-graph if all samples trained it: to look at, not to score."""
        from graphdx.methods.sample_graphs.distances import neighbour_ranks
        from graphdx.methods.sample_graphs.md_graph import md_graph, neighbour_counts

        cohort = self.cohort(dataset)
        ranks = neighbour_ranks(cohort.profiles(), distance, cohort.samples)
        labels = cohort.labels if PROTOCOLS[protocol].neighbours_by_label else None
        return md_graph(ranks, neighbour_counts(perc_val, len(ranks), labels))
