"""gCDA's support vector comparators, tuned in the same inner folds as gCDA."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Bools, Floats, Ints
from graphdx.core.errors import Declined
from graphdx.methods.gcda.network_svm import NetworkSVM
from graphdx.methods.gcda.rules import Hyperplanes
from graphdx.methods.gcda.tuning import Tuning, cross_validate
from graphdx.models.discriminant import calibrated
from graphdx.models.graph_sources import feature_graph
from graphdx.models.problem import Fitted, Problem
from graphdx.models.shortcuts import tuning_folds

MAX_SVM_SAMPLES = 5000
# Samples times features. Near each limit, one split takes several seconds.
MAX_LP_SVM_CELLS = 500_000
MAX_NB_SVM_CELLS = 150_000


class _Machine(Protocol):
    costs: Floats

    def fit(self, kept: Bools, costs: Floats) -> Hyperplanes: ...


def _fit_tuned(
    problem: Problem, build: Callable[[Floats, Ints], _Machine], tuning: Tuning | None = None
) -> Fitted:
    X, labels = problem.features[problem.split.train], problem.labels[problem.split.train]
    machine = build(X, labels)
    tuning = tuning or cross_validate(
        lambda kept: machine.fit(kept, machine.costs).decide(X[~kept]),
        labels,
        tuning_folds(problem),
    )
    cost = machine.costs[[tuning.best]]
    rule = machine.fit(np.ones(len(X), dtype=bool), cost)
    again = partial(_fit_tuned, build=build, tuning=tuning)
    return Fitted(calibrated(problem, rule, tuning), {"cost": cost.item()}, again=again)


def _require_small_programme(problem: Problem, limit: int) -> None:
    # The whole cohort counts, as it is refitted; a simulation's far larger test set does not.
    samples = min(len(problem.labels), 2 * len(problem.split.train))
    features = len(problem.preprocessing.kept)
    if samples * features > limit:
        raise Declined(
            f"Tuning its linear programme takes too long on {samples:,} samples by {features:,} "
            f"features: their product may be at most {limit:,}."
        )


def fit_linear_svm(problem: Problem) -> Fitted:
    # Imported here, so that the linear programmes' jobs do not wait for numba.
    from graphdx.methods.gcda.svm import LinearSVM

    if len(problem.labels) > MAX_SVM_SAMPLES:
        raise Declined(
            f"Tuning takes time at least quadratic in the number of samples: it runs on at most "
            f"{MAX_SVM_SAMPLES:,}, and there are {len(problem.labels):,}."
        )
    return _fit_tuned(problem, LinearSVM)


def fit_lp_svm(problem: Problem) -> Fitted:
    _require_small_programme(problem, MAX_LP_SVM_CELLS)
    no_edges = csr_array((len(problem.preprocessing.kept),) * 2)
    return _fit_tuned(problem, partial(NetworkSVM, adjacency=no_edges))


def fit_nb_svm(problem: Problem, graph_source: str) -> Fitted:
    _require_small_programme(problem, MAX_NB_SVM_CELLS)
    return _fit_tuned(problem, partial(NetworkSVM, adjacency=feature_graph(problem, graph_source)))
