"""The mean of a linear model and a random forest, each given covariates and features."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from graphdx.core.arrays import Floats, Matrix, dense
from graphdx.core.contributions import Contributions
from graphdx.core.link import Link
from graphdx.core.preprocessing import Preprocessor
from graphdx.models.contract import Benchmarked, Block, Model
from graphdx.models.controls import forest_on, learned
from graphdx.models.covariates import Covariates
from graphdx.models.flat_forest import Forest
from graphdx.models.logistic import tuned_ridge
from graphdx.models.problem import Choices, Fitted, HeldOut, Problem


def _design(features: Floats, covariates: Floats) -> Floats:
    # The two blocks weigh the same. Otherwise the penalty that tames hundreds of features
    # would shrink a single strong covariate to nothing.
    balance = np.sqrt(features.shape[1] / max(covariates.shape[1], 1))
    return np.hstack([features, balance * covariates])


@dataclass(frozen=True, eq=False)
class Combined:
    preprocessing: Preprocessor
    covariates: Covariates
    weights: Floats  # (k + c, *outputs)
    intercept: float | Floats
    link: Link
    forest: Forest

    def from_design(self, design: Floats) -> Floats:
        linear = self.link(design @ self.weights + self.intercept)
        return (linear + self.forest.predict(design)) / 2

    def _design_of(self, values: Matrix) -> Floats:
        width = values.shape[1] - len(self.covariates.centre)
        return _design(self.preprocessing.apply(values[:, :width]), dense(values[:, width:]))

    def predict(self, values: Matrix) -> Floats:
        """(m, p + c) values as read, and then what `covariates.apply` gives."""
        return self.from_design(self._design_of(values))

    def contributions(self, values: Matrix) -> Contributions:
        """After the p features, there is one column for each covariate."""
        design, width = self._design_of(values), values.shape[1] - len(self.covariates.centre)
        columns = np.append(self.preprocessing.kept, width + self.covariates.owners)
        linear = Contributions.linear(columns, design, self.weights, self.intercept)
        forest = self.forest.contributions(design)
        both = linear.linked(self.link), forest._replace(columns=columns[forest.columns])
        return Contributions.weighted_sum(both, np.full(2, 0.5))


def _fit(problem: Problem, shareable: bool) -> tuple[Combined, Floats, Choices]:
    columns, link = problem.cohort.covariates, problem.link
    subjects = problem.cohort.subjects if shareable else None
    covariates = learned(columns, problem.split.train, "covariates", subjects)
    design = _design(problem.features, covariates.apply(columns))
    weights, intercept, penalty = tuned_ridge(design, problem.labels, problem.split, link)
    forest = forest_on(problem, design)
    model = Combined(problem.preprocessing, covariates, weights, intercept, link, forest)
    return model, design, {"penalty": penalty}


def combined(problem: Problem) -> Fitted:
    model, design, choices = _fit(problem, shareable=False)
    return Fitted(HeldOut(model.from_design(design[problem.split.held_out])), choices)


class Combination(Model):
    def fit(self, block: Block) -> Iterator[Fitted]:
        return map(combined, block.problems)

    def refit(self, whole: Problem, benchmarked: Benchmarked) -> Fitted:
        model, _, choices = _fit(whole, shareable=True)
        return Fitted(model, choices)
