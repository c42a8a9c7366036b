"""Scoring every run's predictions: the only stage that compares them with test labels."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphdx.core.cohort import Cohort
from graphdx.core.metrics import all_scores, main_score
from graphdx.core.runs import Run
from graphdx.core.splits import Split, subjects_per_class
from graphdx.evaluation.results import prediction_columns
from graphdx.evaluation.statistics import METRICS, RUN, main_metric, metrics_in, summarise
from graphdx.evaluation.thresholds import calls_of, scores_at_threshold, threshold_metrics_in
from graphdx.methods.gnn.settings import Settings
from graphdx.models.predictions import Predictions

_SETTINGS = [*(each.name for each in fields(Settings)[1:]), "members"]
_COLUMNS = {
    "scores": ["split", *METRICS, "f1_controls", "auprc_controls", "n_train", "n_test", "seconds"],
    "predictions": ["split", "sample_id", "label", "probability"],
    "choices": ["split", "setting", "value"],
    "sweeps": ["split", "sweep", *_SETTINGS, "auc", "f1", "f1_controls"],
    "stages": ["split", "size", "auc", "n_train", "n_test"],
    "declined": ["reason"],
    "devices": ["device", "precision"],
}

Rows = dict[str, list[dict[str, Any]]]  # by table


class ScoredRun(NamedTuple):
    run: Run
    cohort: Cohort
    splits: Sequence[Split]
    predictions: Predictions


def _tested_subjects(cohort: Cohort, splits: Sequence[Split]) -> int:
    """Of the smallest class, over all these splits."""
    rows = np.concatenate([np.empty(0, int), *(split.test for split in splits)])
    return min(subjects_per_class(cohort.target.subset(rows), cohort.subjects[rows]))


def _rows(scored: ScoredRun, specificity: float | None) -> Rows:
    _, cohort, splits, stored = scored
    if stored.declined:
        return {"declined": [{"reason": stored.declined}]}
    rows: Rows = defaultdict(list)
    independent = bool(cohort.redrawing.simulator)  # no two splits share a sample
    samplings = [[split] for split in splits] if independent else [splits]
    subjects = sum(_tested_subjects(cohort, each) for each in samplings)
    for split, predicted in zip(splits, stored.splits, strict=True):
        truth, key = cohort.target.subset(split.test), {"split": split.number}
        test = np.array(predicted.test)
        sizes = {"n_train": len(split.train), "n_test": len(test), "seconds": predicted.seconds}
        sizes["subjects"] = subjects
        scores, calls = all_scores(truth, test), {}
        if truth.classes:
            calls["called"] = calls_of(cohort.target, split, predicted, specificity)
            scores |= scores_at_threshold(cohort.target, split, calls["called"])
            scores["wanted_specificity"] = specificity or np.nan
        rows["scores"].append(key | scores | sizes | {"independent": independent})
        tested = {"sample_id": cohort.samples[split.test], "label": truth.values} | calls
        rows["predictions"].append(
            key | tested | dict(zip(prediction_columns(truth), np.atleast_2d(test.T), strict=True))
        )
        rows["stages"] += [
            key | {"size": int(size), truth.metric: main_score(truth, np.array(each))} | sizes
            for size, each in predicted.stages.items()
        ]
        rows["choices"] += [
            key | {"setting": s, "value": str(v)} for s, v in predicted.choices.items()
        ]
    if independent:  # its samples are not the stored cohort's
        del rows["predictions"]
    devices = [{"device": stored.device, "precision": stored.precision}]
    return rows | {"sweeps": stored.sweep, "devices": devices}


def rows_of(scored: ScoredRun, specificity: float | None) -> Rows:
    """What a run adds to each table."""
    run = scored.run._asdict()
    return {name: [run | row for row in rows] for name, rows in _rows(scored, specificity).items()}


def _table(name: str, rows: list[dict[str, Any]]) -> pd.DataFrame:
    """With the columns for two classes, even if empty, and those that other tasks add."""
    if name == "predictions" and rows:  # a split's row holds an array for each column
        table = pd.concat(map(pd.DataFrame, rows), ignore_index=True)
    else:
        table = pd.DataFrame(rows)
    return table.reindex(columns=list(dict.fromkeys([*RUN, *_COLUMNS[name], *table])))


def gather(
    runs: Iterable[Rows], sweeps: Iterable[tuple[str, str, pd.DataFrame]] = ()
) -> dict[str, pd.DataFrame]:
    """The tables that `Results` reads. Each sweep comes after its dataset and protocol."""
    rows: Rows = {name: [] for name in _COLUMNS}
    for run in runs:
        for name, added in run.items():
            rows[name] += added
    for dataset, protocol, table in sweeps:
        rows["sweeps"] += table.assign(dataset=dataset, protocol=protocol).to_dict("records")
    return {name: _table(name, rows[name]) for name in rows}


def comparison_scores(scores: pd.DataFrame, comparison: Iterable[Run]) -> pd.DataFrame:
    """scores.tsv: the compared runs, less the run times, which no two runs share."""
    wanted = pd.MultiIndex.from_frame(scores[list(RUN)]).isin(list(map(tuple, comparison)))
    compared = scores[wanted].reset_index(drop=True)
    return compared[[*RUN, "split", *metrics_in(compared), *threshold_metrics_in(compared)]]


def summary(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row per run: its main score with an interval, or the `reason` that it has none."""
    # A config's cohorts may differ in their task, and so in their main score.
    by_dataset = [rows for _, rows in tables["scores"].groupby("dataset", sort=False)]
    means = [summarise(rows, [main_metric(rows)]) for rows in by_dataset or [tables["scores"]]]
    return pd.concat([*means, tables["declined"]], ignore_index=True)
