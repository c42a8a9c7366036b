"""The step that scores a group of models on one disease's cohorts, as `graphdx run` would."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from graphdx.atlas.benchmark.plan import BETWEEN, WITHIN
from graphdx.core.cohort import MAIN, Cohort
from graphdx.core.config import Config, merged, shipped
from graphdx.core.metrics import auc
from graphdx.core.rounds import round_length
from graphdx.core.runs import Run
from graphdx.core.table import Table
from graphdx.core.target import Target
from graphdx.data.public.loading import load_grouped
from graphdx.evaluation.datasets import public_dataset
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.runner import Runner

_COLUMNS = ["protocol", "cohort", "model", "split", "auc", "n_train", "n_test"]


def pooled(parts: Mapping[str, Cohort], studies: Sequence[str]) -> Cohort:
    """One table of all their taxa. What a split leaves out is a whole study."""
    frames = [pd.DataFrame(each.profiles(), columns=each.features) for each in parts.values()]
    values = pd.concat(frames, sort=True).fillna(0)
    lineages = {
        feature: lineage
        for each in parts.values()
        for feature, lineage in zip(each.features, each.annotations["lineage"], strict=True)
    }
    table = Table(
        "abundance",
        np.ascontiguousarray(values),
        values.columns.to_numpy(str),
        annotations={"lineage": np.array([lineages[feature] for feature in values])},
    )
    sizes = list(map(len, frames))
    origin = np.repeat(list(parts), sizes)

    def unique(ids: Sequence[Any]) -> Any:
        return np.strings.add(np.strings.add(origin, " "), np.concatenate(ids))

    return Cohort(
        {MAIN: table},
        unique([each.samples for each in parts.values()]),
        Target(np.concatenate([each.labels for each in parts.values()])),
        unique([each.subjects for each in parts.values()]),
        factors={"cohort": np.repeat(studies, sizes)},
        sheet={"origin": origin},
    )


def _scores(
    name: str, cohort: Cohort, protocol: str, settings: Config, splits: int = 1
) -> Iterator[tuple[Any, ...]]:
    """The cohort runs as the dataset `name`. Each of a pool's cohorts has a score of its own."""
    chosen = {"datasets": [name], "protocols": [WITHIN], "splits": splits}
    runner = Runner(Plan(merged(shipped(), {**settings, **chosen})), {name: cohort})
    origin = cohort.sheet.get("origin", np.full(len(cohort.samples), name))
    drawn = {split.number: split for split in runner.all_splits(name, protocol)}
    for model in runner.plan.models:
        for predicted in runner.predictions(Run(name, protocol, model)).splits:
            split = drawn[predicted.split]
            for each in np.unique(origin[split.test]):
                own = origin[split.test] == each
                score = auc(cohort.labels[split.test][own], np.array(predicted.test)[own])
                yield protocol, each, model, split.number, score, len(split.train), own.sum()


def score_cohorts(
    rounds: Mapping[str, int],
    pools: Sequence[Mapping[str, str]],
    settings: Config,
    gpu: bool = False,
) -> pd.DataFrame:
    """A row for each protocol, cohort, model and split. A model that declines has none."""
    if gpu and settings.get("device") == "auto":
        settings = {**settings, "device": "cuda"}
    loaded = {name: load_grouped(name) for name in rounds}
    rows: list[tuple[Any, ...]] = []
    for name, cohort in loaded.items():
        length = round_length(cohort.labels, cohort.subjects, public_dataset(name).test)
        rows += _scores(name, cohort, WITHIN, settings, rounds[name] * length)
    for pool in pools:
        joined = pooled({name: loaded[name] for name in pool}, list(pool.values()))
        rows += _scores(min(pool), joined, BETWEEN, settings)
    return pd.DataFrame(rows, columns=_COLUMNS)
