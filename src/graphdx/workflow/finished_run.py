"""A finished run's folder as `graphdx predict` reads it: which model, and what the run found."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from graphdx.core import layout
from graphdx.core.cohort_file import load_cohort
from graphdx.core.errors import InputError
from graphdx.core.files import read_json, read_tsv
from graphdx.core.target import CHANCE, METRICS
from graphdx.data.catalogue import catalogue
from graphdx.data.readers.names import listing
from graphdx.evaluation.statistics import by_preference, main_metric, select
from graphdx.models.saved import NotSaved, load_model
from graphdx.models.saved_model import Chosen, SavedModel
from graphdx.prediction.fingerprints import Fingerprints
from graphdx.prediction.recognition import sketches
from graphdx.prediction.summarising import summarise_tables
from graphdx.workflow.folder import Folder

_DOUBTS = {
    "no": "The run found no signal, so this answer is no better than chance.",
    "inconclusive": "The run's evidence of a signal was inconclusive.",
    "confounded": "The run's signal was confounded, so this answer may not be about the disease.",
}
_COMBINED = "combined"
_ON_COVARIATES = "The run showed no signal in the features, so this answer rests on the covariates."
# Format 1 has only the verdict's headline.
_HEADLINES = {"no signal": "no", "too weak": "inconclusive", "may account for it": "confounded"}
_NEAR_CHANCE = 0.05


def _saved_models(results: Path, dataset: str | None) -> tuple[str, dict[str, Path]]:
    """The stack, then the others from the best down. scores.tsv says which are of the last run."""
    if not (results / layout.SCORES).is_file():
        raise InputError(f"{results} is not the folder of a finished run: it has no scores.tsv.")
    scores = read_tsv(results / layout.SCORES).query("protocol == 'leak_free'")
    saved = [name for name in scores["dataset"].unique() if (results / "models" / name).is_dir()]
    if not saved:
        raise InputError(f"{results} has no saved models. Was it run with --scores-only?")
    if dataset not in saved and (dataset or len(saved) > 1):
        raise InputError(f"Choose with --dataset: {results} has models for {listing(saved)}.")
    dataset = dataset or saved[0]
    names = by_preference(scores[scores["dataset"] == dataset])
    # It needs a sample sheet, so it comes last; and it is saved without being in scores.tsv.
    names = [*(name for name in names if name != _COMBINED), _COMBINED]
    paths = {m: results / layout.SAVED_MODEL.format(dataset=dataset, model=m) for m in names}
    return dataset, {name: path for name, path in paths.items() if path.is_file()}


def _loaded(saved: dict[str, Path], wanted: str | None) -> tuple[str, SavedModel]:
    if wanted:
        if wanted not in saved:
            raise InputError(f"No model {wanted!r} was saved. Choose from: {listing(saved, 30)}.")
        return wanted, load_model(saved[wanted])
    reasons = []
    for name, path in saved.items():
        try:
            return name, load_model(path)
        except NotSaved as error:
            reasons.append(str(error))
    raise InputError(" ".join(["No model of this run can predict.", *reasons]))


def _signal(results: Path, dataset: str) -> str:
    if (found := results / layout.REPORT["answers"]).is_file():
        return str(read_json(found).get(dataset, {}).get("signal"))
    text = results / layout.REPORT["verdict"]
    title = catalogue()[dataset].title if dataset in catalogue() else dataset
    lines = text.read_text(encoding="utf-8").splitlines() if text.is_file() else []
    headline = next((line for line in lines if line.startswith(f"{title}: ")), "")
    return next((signal for words, signal in _HEADLINES.items() if words in headline), "")


def _own_doubt(results: Path, dataset: str, name: str) -> str:
    """A model may fail where others found the signal, and a copy may lack the verdict."""
    scores = select(
        read_tsv(results / layout.SCORES), dataset=dataset, protocol="leak_free", model=name
    )
    metric = main_metric(scores)
    if scores[metric].mean() < CHANCE[metric] + _NEAR_CHANCE:
        return f"This model's test score was near chance or below ({scores[metric].mean():.2f})."
    return ""


def _with_its_cohort(model: SavedModel, results: Path, dataset: str) -> SavedModel:
    """A model of format 1 gets every check, if the cohort that it learned from is still there."""
    (table, *_), name = model.tables, layout.COHORT.format(dataset=dataset)
    for path in (results / name, results / layout.WORK / name):
        if table.occurrence or not os.access(path, os.R_OK):
            continue
        cohort = load_cohort(path)
        if np.array_equal(cohort.features, model.features) and np.allclose(
            cohort.profiles().mean(axis=0), table.mean_profile, rtol=1e-9, atol=1e-12
        ):
            tables = summarise_tables(cohort, len(table.view.kept))
            prints = Fingerprints.of(cohort.values, tables[0].view, cohort.subjects)
            model = replace(model, tables=tables, fingerprints=prints)
            return replace(model, sketches=sketches(cohort.values, cohort.kind))
    return model


def chosen_model(results: Path, dataset: str | None, wanted: str | None) -> Chosen:
    with Folder(results).unchanging():
        dataset, saved = _saved_models(results, dataset)
        name, model = _loaded(saved, wanted)
        signal = _signal(results, dataset)
        doubt = _DOUBTS.get(signal) or _own_doubt(results, dataset, name)
        scores = select(read_tsv(results / layout.SCORES), dataset=dataset, protocol="leak_free")
    own_score = float(select(scores, model=name)[METRICS[model.task][0]].mean())
    if model.covariates and signal in ("no", "inconclusive"):
        doubt = _ON_COVARIATES
    return Chosen(name, _with_its_cohort(model, results, dataset), doubt, own_score)
