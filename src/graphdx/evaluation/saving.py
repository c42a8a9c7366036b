"""The step that writes a model's files, for `graphdx predict`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from graphdx.core.cohort import Cohort
from graphdx.core.errors import Declined
from graphdx.core.files import PathLike
from graphdx.core.splits import Split
from graphdx.evaluation.thresholds import choose_threshold
from graphdx.evaluation.training import Fitting, refit
from graphdx.models.predictions import Predictions
from graphdx.models.problem import Predictor
from graphdx.models.saved import NotSaved, load_model, save_model, save_reason
from graphdx.models.saved_model import SavedModel
from graphdx.prediction.fingerprints import Fingerprints
from graphdx.prediction.recognition import sketches
from graphdx.prediction.summarising import summarise_tables


def blank_model(cohort: Cohort, max_features: int) -> SavedModel:
    """What every saved model knows of its cohort, with as yet no predictor and no threshold."""
    tables = summarise_tables(cohort, max_features)
    return SavedModel(
        cohort.features,
        tables,
        None,  # type: ignore[arg-type]
        cohort.target.task,
        cohort.target.classes,
        sketches=sketches(cohort.main.values, cohort.kind),
        fingerprints=Fingerprints.of(cohort.main.values, tables[0].view, cohort.subjects),
    )


def _calibrated(
    model: SavedModel,
    cohort: Cohort,
    splits: Sequence[Split],
    predictions: Predictions,
    specificity: float | None,
) -> SavedModel:
    """By the validation samples of all splits together."""
    target = cohort.target
    given = np.array([row for each in predictions.splits for row in each.validation])
    unit = float(target.values.std()) if target.task == "continuous" else 1
    spread = float(given.std(axis=0).mean()) if len(given) > 1 else model.spread * unit
    model = replace(model, spread=max(spread, 0.01 * unit))
    if target.task == "continuous":
        return model
    threshold = choose_threshold(target, splits, predictions.splits, specificity)
    return replace(model, threshold=threshold)


def _member_predictors(
    members: Mapping[str, Predictions], paths: Mapping[str, PathLike]
) -> dict[str, Predictor]:
    try:
        return {
            name: load_model(paths[name]).fitted for name in paths if not members[name].declined
        }
    except NotSaved as error:
        raise Declined(
            f"Without a member, it would not be the stack that was scored. {error}"
        ) from error


def save(
    paths: tuple[PathLike, PathLike],
    holds_profiles: bool,
    blank: SavedModel,
    cohort: Cohort,
    splits: Sequence[Split],
    fitting: Fitting,
    predictions: Predictions,
    members: Mapping[str, Predictions],
    saved_members: Mapping[str, PathLike],
    specificity: float | None = None,
    **needed: Any,
) -> None:
    """Save the model refitted on all samples or, if it declines, its reason. `paths` are those of
    its shared and its private file."""
    try:
        predictors = _member_predictors(members, saved_members)
        fitted = refit(cohort, splits, fitting, predictions, members, predictors, **needed)
    except Declined as reason:
        prefix = "The model declined this cohort: " * bool(predictions.declined)
        return save_reason(*paths, f"{prefix}{reason}")
    model = replace(blank, fitted=fitted.predictor)
    model = _calibrated(model, cohort, splits, predictions, specificity)
    return save_model(*paths, model, fitted.choices, holds_profiles)
