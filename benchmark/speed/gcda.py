"""gCDA with inner tuning: beside NumPy, and over 100 splits as the workflow runs it."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from graphdx.core.cohort import Cohort
from graphdx.core.metrics import auc
from graphdx.core.splits import monte_carlo_split
from graphdx.data.gaussian import simulate_expression
from graphdx.data.simulate import numbered
from graphdx.methods.gcda.linear import LinearGCDA
from graphdx.methods.gcda.quadratic import QuadraticGCDA
from graphdx.methods.gcda.tuning import Discriminant, fit_tuned
from graphdx.models.discriminant import fit_gcda
from graphdx.models.graph_sources import class_graphs
from graphdx.models.problem import Problem, pose
from speed.gcda_peers import WoodburyLinear, WoodburyQuadratic
from speed.timing import Timing, median_seconds

SAMPLES = 100
SHIFT = 1.5
# The simulation factors a dense matrix, so a larger cohort joins independent blocks of genes.
BLOCK_GENES = 1000
_FORMS: dict[str, tuple[Any, Any, str]] = {
    "linear": (LinearGCDA, WoodburyLinear, "NumPy, Woodbury's identity"),
    "quadratic": (QuadraticGCDA, WoodburyQuadratic, "SciPy, Cholesky solves in place"),
}


def _simulate(genes: int, graphs: int = 1) -> Cohort:
    size = min(genes, BLOCK_GENES)
    count = genes // size
    # This shift keeps the problem about as hard whatever the number of blocks.
    draw = partial(simulate_expression, samples=SAMPLES, genes=size, shift=SHIFT / count**0.25)
    blocks = [draw(graphs=graphs, seed=seed) for seed in range(count)]
    return blocks[0].with_main(
        values=np.hstack([block.values for block in blocks]),
        features=numbered("Gene_", size * count),
        graphs={
            name: np.vstack([each.graphs[name] + size * place for place, each in enumerate(blocks)])
            for name in blocks[0].graphs
        },
    )


def _problem(cohort: Cohort, number: int) -> Problem:
    split = monte_carlo_split(number, cohort.labels, cohort.subjects, 0, 1 / 3, seed=0)
    return pose(cohort, split, max_features=len(cohort.features))


def beside_peer(form: str, genes: int) -> Timing:
    """One split, with the same folds and alphas. Work on the graphs alone is timed for neither."""
    graph_count = 1 if form == "linear" else 2
    cohort = _simulate(genes, graph_count)
    problem = _problem(cohort, 0)
    graphs = class_graphs(problem, "true")[:graph_count]
    fast, peer, title = _FORMS[form]
    train, test, features = problem.split.train, problem.split.test, problem.features

    def measure(method: Discriminant[Any], repeats: int) -> tuple[float, float]:
        fit = partial(fit_tuned, method, features[train], cohort.labels[train], problem.split.folds)
        seconds, scores = median_seconds(lambda: fit()[0].decide(features[test]), repeats)
        return seconds, auc(cohort.labels[test], scores[:, 0])

    peer_seconds, peer_score = measure(peer(*graphs), 31)
    seconds, score = measure(fast(*graphs), 31)
    return Timing(
        f"{form} gCDA with inner tuning, p = {genes:,}",
        "cpu",
        seconds,
        title,
        peer_seconds,
        score,
        peer_score,
        f"n = {SAMPLES}, {len(fast.settings)} settings, 10 folds",
    )


def many_splits(genes: int, splits: int, repeats: int) -> Timing:
    """Splitting, preprocessing, tuning, fitting and scoring, all timed."""
    cohort = _simulate(genes)

    def iteration(number: int) -> float:
        problem = _problem(cohort, number)
        predictor, test = fit_gcda(problem, "true").predictor, problem.split.test
        return auc(cohort.labels[test], predictor.predict(cohort.values[test]))

    seconds, scores = median_seconds(lambda: list(map(iteration, range(splits))), repeats)
    # Apart from the timing, which tracing would slow. No iteration keeps anything for the next.
    tracemalloc.start()
    iteration(0)
    peak = tracemalloc.get_traced_memory()[1] + cohort.values.nbytes
    tracemalloc.stop()
    return Timing(
        f"linear gCDA, {splits} splits, p = {genes:,}",
        "cpu",
        seconds,
        score=float(np.mean(scores)),
        note=f"n = {SAMPLES}; arrays peak at {peak / 1e6:.0f} MB",
    )


def cases() -> Iterator[Timing]:
    yield beside_peer("linear", 1000)
    yield beside_peer("quadratic", 300)
    yield many_splits(1000, splits=100, repeats=3)
    yield many_splits(20_000, splits=100, repeats=1)
