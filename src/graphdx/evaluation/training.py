"""The two steps that fit a model: on a block of splits, and once more on all samples."""

import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import Any, TypedDict

from graphdx.core.cohort import Cohort
from graphdx.core.errors import Declined
from graphdx.core.splits import Split, whole_cohort
from graphdx.core.target import Task
from graphdx.evaluation.redrawn import cohort_of
from graphdx.models.contract import Benchmarked, Block, Model, build
from graphdx.models.predictions import Predictions, SplitPredictions
from graphdx.models.problem import Fitted, Predictor, Problem, pose

_TASKS: dict[Task, str] = {
    "binary": "two classes",
    "multiclass": "three or more classes",
    "continuous": "a continuous outcome",
}


class Fitting(TypedDict):
    """All that decides a fit but its data. Plain, so that Snakemake sees when it changes."""

    factory: str
    second_fit: bool  # whether test samples are predicted by a fit on all the others
    settled: Sequence[str]  # see `ModelSpec`
    parameters: Mapping[str, Any]
    tasks: Sequence[Task]
    posing: Mapping[str, Any]  # the arguments of `pose`


def problems(cohort: Cohort, splits: Sequence[Split], **posing: Any) -> Iterator[Problem]:
    for split in splits:
        yield pose(cohort_of(cohort, split.number, posing["seed"]), split, **posing)


def _model_for(cohort: Cohort, fitting: Fitting) -> Model:
    if cohort.target.task not in fitting["tasks"]:
        supported = " or ".join(_TASKS[task] for task in fitting["tasks"])
        raise Declined(f"It is for {supported}, and this is {_TASKS[cohort.target.task]}.")
    return build(fitting["factory"], fitting["parameters"])


def _predicted(
    model: Model, problem: Problem, fitted: Fitted, second_fit: bool
) -> SplitPredictions:
    """Validation samples are always predicted by the fit that did not learn from them."""
    if not (second_fit and len(problem.split.validation)):
        return SplitPredictions.of(problem, fitted)
    first, widened = SplitPredictions.of(problem, replace(fitted, stages={})), problem.widened()
    (second,) = [fitted.again(widened)] if fitted.again else model.fit(Block([widened]))
    return replace(SplitPredictions.of(widened, second), validation=first.validation)


def train(cohort: Cohort, splits: Sequence[Split], fitting: Fitting, **needed: Any) -> Predictions:
    """Predict each split's held-out samples. `needed` are the further fields of its `Block`."""
    # Each problem is let go once it is predicted: it may hold a whole simulated cohort.
    waiting: deque[Problem] = deque()

    def given() -> Iterator[Problem]:
        for problem in problems(cohort, splits, **fitting["posing"]):
            waiting.append(problem)
            yield problem

    predicted, sweep = [], []
    try:
        model = _model_for(cohort, fitting)
        if cohort.redrawing.simulator and needed.get("graphs"):
            raise Declined("It needs one graph of the samples, and each split draws new samples.")
        start = time.perf_counter()
        for fitted, _ in zip(model.fit(Block(given(), **needed)), splits, strict=True):
            problem = waiting.popleft()
            predicted.append(_predicted(model, problem, fitted, fitting["second_fit"]))
            sweep += fitted.sweep
            # A model that fits its splits together still holds the problem.
            vars(problem).pop("features", None)
    except Declined as reason:
        return Predictions(declined=str(reason))
    seconds = (time.perf_counter() - start) / max(len(splits), 1)
    timed = [replace(each, seconds=seconds) for each in predicted]
    return Predictions(timed, device=model.device, precision=model.precision, sweep=sweep)


def settled(fitting: Fitting, choices: Sequence[Mapping[str, Any]]) -> Fitting:
    """Tuned anew, a penalty could put the saved model on another scale than its threshold."""
    medians = {name: median(float(each[name]) for each in choices) for name in fitting["settled"]}
    return fitting | {"parameters": {**fitting["parameters"], **medians}}


def refit(
    cohort: Cohort,
    splits: Sequence[Split],
    fitting: Fitting,
    predictions: Predictions,
    members: Mapping[str, Predictions],
    predictors: Mapping[str, Predictor],
    **needed: Any,
) -> Fitted:
    """Fit on all samples, given how the model and its members did on the leak-free `splits`."""
    if predictions.declined:
        raise Declined(predictions.declined)
    posing = fitting["posing"]
    whole = whole_cohort(cohort.target.strata, cohort.subjects, posing["seed"])
    block = Block(problems(cohort, splits, **posing), members=members, **needed)
    benchmarked = Benchmarked(block, predictions, predictors)
    fitting = settled(fitting, [each.choices for each in predictions.splits])
    return _model_for(cohort, fitting).refit(pose(cohort, whole, **posing), benchmarked)
