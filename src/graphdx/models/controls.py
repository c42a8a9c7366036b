"""Predictors from the sample sheet, which show what the features have to beat."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from graphdx.core.arrays import Column, Floats, Ints, Texts
from graphdx.core.cohort import MAIN
from graphdx.core.errors import Declined
from graphdx.core.table import Table
from graphdx.models.control_columns import COLUMNS
from graphdx.models.covariates import Covariates
from graphdx.models.flat_forest import Forest
from graphdx.models.forest import fit_random_forest
from graphdx.models.logistic import tuned_ridge
from graphdx.models.problem import Fitted, HeldOut, Problem, pose


def learned(
    columns: Mapping[str, Column], train: Ints, what: str, subjects: Texts | None = None
) -> Covariates:
    if not columns:
        raise Declined(f"The sample sheet gives no {what}.")
    return Covariates.fit(columns, train, subjects)


def _encoded(columns: Mapping[str, Column], train: Ints, what: str) -> Floats:
    return learned(columns, train, what).apply(columns)


def _linear(problem: Problem, design: Floats) -> Fitted:
    split, link = problem.split, problem.link
    if not design.shape[1]:  # nothing varies in this split's training samples
        known = problem.labels[split.train]
        mean = (link.encode(known) if link.outputs else known).mean(axis=0)
        return Fitted(HeldOut(np.full((len(split.held_out), *link.outputs), mean)))
    weights, intercept, penalty = tuned_ridge(design, problem.labels, split, link)
    return Fitted(HeldOut(link(design[split.held_out] @ weights + intercept)), {"penalty": penalty})


def _alone(problem: Problem, name: str) -> Fitted:
    columns = {name: COLUMNS[name](problem.cohort)}
    return _linear(problem, _encoded(columns, problem.split.train, name))


def site_alone(problem: Problem) -> Fitted:
    return _alone(problem, "site")


def cohort_alone(problem: Problem) -> Fitted:
    return _alone(problem, "cohort")


def depth_alone(problem: Problem) -> Fitted:
    return _alone(problem, "depth")


def _covariates(problem: Problem) -> Floats:
    return _encoded(problem.cohort.covariates, problem.split.train, "covariates")


def covariates_alone(problem: Problem) -> Fitted:
    return _linear(problem, _covariates(problem))


def forest_on(problem: Problem, design: Floats) -> Forest:
    # As expression, the columns are taken as they are.
    columns = Table("expression", design, np.arange(design.shape[1]).astype(str))
    widened = replace(problem.cohort, tables={MAIN: columns})
    posed = pose(widened, problem.split, problem.seed, max_features=design.shape[1])
    forest = fit_random_forest(posed).predictor
    assert isinstance(forest, Forest)
    return forest


def covariates_forest(problem: Problem) -> Fitted:
    """Or a curved effect of a covariate, which `combined` finds, would pass for the features'."""
    design = _covariates(problem)
    if not design.shape[1]:
        return _linear(problem, design)
    return Fitted(HeldOut(forest_on(problem, design).predict(design[problem.split.held_out])))
