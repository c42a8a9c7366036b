"""Refitting a run's models on all samples, to predict for new ones."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from graphdx.data.cohort import Cohort
from graphdx.errors import Declined
from graphdx.files import PathLike
from graphdx.models.problem import Fitted, Predictor, Problem, pose
from graphdx.models.saved import NotSaved, load_model, save_model, save_reason
from graphdx.splitting.splits import whole_cohort


def save_refitted(
    fit: Callable[[Problem], Fitted], cohort: PathLike, path: PathLike, seed: int, **settings: Any
) -> None:
    """Save the model or, if it declines, its reason. `settings` are those of `pose`."""
    loaded = Cohort.load(cohort)
    problem = pose(loaded, whole_cohort(loaded.labels, loaded.subjects, seed), seed, **settings)
    try:
        save_model(path, fit(problem), loaded)
    except Declined as reason:
        save_reason(path, f"The model declined this cohort: {reason}")


def saved_predictors(paths: Mapping[str, PathLike]) -> dict[str, Predictor]:
    """The predictors of the models that could be saved."""
    predictors = {}
    for model, path in paths.items():
        with suppress(NotSaved):
            predictors[model] = load_model(path).predictor
    return predictors
