"""gCDA and RDA, tuned in a split's inner folds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from graphdx.core.arrays import Floats, Matrix
from graphdx.core.contributions import Contributions
from graphdx.core.errors import Declined
from graphdx.core.preprocessing import Preprocessor
from graphdx.methods.gcda.linear import LinearGCDA
from graphdx.methods.gcda.quadratic import QuadraticGCDA
from graphdx.methods.gcda.rda import RDA
from graphdx.methods.gcda.rules import Hyperplanes, Parabolas
from graphdx.methods.gcda.tuning import Discriminant, Rule, Tuning, fit_tuned
from graphdx.models.graph_sources import class_graphs, feature_graph
from graphdx.models.linear import Linear
from graphdx.models.problem import Choices, Fitted, Problem
from graphdx.models.shortcuts import tuning_folds

MAX_QUADRATIC_FEATURES = 2500


@dataclass(frozen=True, eq=False)
class Quadratic:
    preprocessing: Preprocessor
    rule: Parabolas
    slope: float

    def predict(self, values: Matrix) -> Floats:
        return expit(self.slope * self.rule.decide(self.preprocessing.apply(values))[:, 0])

    def contributions(self, values: Matrix) -> Contributions:
        columns, features = self.preprocessing.kept, self.preprocessing.apply(values)
        on_axis = Contributions.linear(columns, features, self.rule.weights, 0)
        rule = replace(self.rule, weights=np.ones((1, 1)))
        return on_axis.through(
            lambda at: expit(self.slope * rule.decide(at.reshape(-1, 1))).reshape(at.shape)
        )


def calibrated(problem: Problem, rule: Hyperplanes, tuning: Tuning) -> Linear:
    """Rescale a rule's scores to log-odds, which changes no call and no rank."""
    slope = tuning.slope()
    weights, intercept = slope * rule.weights[:, 0], slope * rule.intercepts[0]
    return Linear(problem.preprocessing, weights, intercept, problem.link)


def _fit(
    method: Discriminant[Rule],
    described: Callable[[Problem, Rule, Tuning], Fitted],
    problem: Problem,
    tuning: Tuning | None = None,
) -> Fitted:
    train = problem.split.train
    known = problem.features[train], problem.labels[train]
    if tuning:
        rule = method.fit(*known, method.settings[[tuning.best]])
    else:
        rule, tuning = fit_tuned(method, *known, tuning_folds(problem))
    again = partial(_fit, method, described, tuning=tuning)
    return replace(described(problem, rule, tuning), again=again)


def fit_gcda(problem: Problem, graph_source: str) -> Fitted:
    return gcda_on(problem, feature_graph(problem, graph_source))


def gcda_on(problem: Problem, graph: csr_array) -> Fitted:
    def described(problem: Problem, rule: Hyperplanes, tuning: Tuning) -> Fitted:
        alpha = float(LinearGCDA.settings[tuning.best])
        return Fitted(calibrated(problem, rule, tuning), {"alpha": alpha})

    return _fit(LinearGCDA(graph), described, problem)


def fit_gcda_quadratic(problem: Problem, graph_source: str) -> Fitted:
    features = len(problem.preprocessing.kept)
    if features > MAX_QUADRATIC_FEATURES:
        raise Declined(
            f"Quadratic gCDA takes time cubic in the number of features: it runs on at most "
            f"{MAX_QUADRATIC_FEATURES:,}, and there are {features:,}. "
            "Lower features.max_features to run it."
        )

    def described(problem: Problem, rule: Parabolas, tuning: Tuning) -> Fitted:
        controls, cases = QuadraticGCDA.settings[tuning.best].tolist()
        choices: Choices = {"alpha_controls": controls, "alpha_cases": cases}
        return Fitted(Quadratic(problem.preprocessing, rule, tuning.slope()), choices)

    return _fit(QuadraticGCDA(*class_graphs(problem, graph_source)), described, problem)


def fit_rda(problem: Problem) -> Fitted:
    def described(problem: Problem, rule: Hyperplanes, tuning: Tuning) -> Fitted:
        alpha, threshold = RDA.settings[tuning.best].tolist()
        return Fitted(calibrated(problem, rule, tuning), {"alpha": alpha, "threshold": threshold})

    return _fit(RDA(), described, problem)
