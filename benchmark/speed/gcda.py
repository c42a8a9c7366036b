"""gCDA with inner tuning: beside NumPy, and over many splits as the workflow runs it."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from graphdx.core.arrays import Floats, Ints
from graphdx.core.cohort import Cohort
from graphdx.core.metrics import auc
from graphdx.core.splits import monte_carlo_split
from graphdx.data.gaussian import simulate_expression
from graphdx.data.simulate import numbered
from graphdx.methods.gcda.linear import LinearGCDA
from graphdx.methods.gcda.quadratic import QuadraticGCDA
from graphdx.methods.gcda.tuning import Discriminant, fit_tuned, folds_precision
from graphdx.models.discriminant import fit_gcda
from graphdx.models.graph_sources import class_graphs
from graphdx.models.problem import Problem, pose
from speed.gcda_peers import WoodburyLinear, WoodburyQuadratic
from speed.timing import Timing, in_turns, median_seconds

SAMPLES = 100
SHIFT = 1.5
# The simulation factors a dense matrix, so a larger cohort joins independent blocks of genes.
BLOCK_GENES = 1000
_FORMS: dict[str, tuple[Any, Any]] = {
    "linear": (LinearGCDA, WoodburyLinear),
    "quadratic": (QuadraticGCDA, WoodburyQuadratic),
}


def _simulate(genes: int, graphs: int = 1, samples: int = SAMPLES) -> Cohort:
    size = min(genes, BLOCK_GENES)
    count = genes // size
    # This shift keeps the problem about as hard whatever the number of blocks.
    draw = partial(simulate_expression, samples=samples, genes=size, shift=SHIFT / count**0.25)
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


def _products(form: str, X: Floats, folds: Ints) -> Callable[[], None]:
    """Each fit scales the features anew, so it has its own Gram matrix and change of basis."""
    tables = [X, *(X[folds != fold].astype(folds_precision(X)) for fold in np.unique(folds))]
    size = X.shape[1] if form == "quadratic" else 0
    bases = {dtype: np.ones((size, size), dtype) for dtype in {each.dtype for each in tables}}

    def multiply() -> None:
        for table in tables:
            rows = table @ bases[table.dtype] if size else table
            np.matmul(rows, rows.T)

    return multiply


def beside_peer(form: str, genes: int, samples: int = SAMPLES) -> Timing:
    """One split, with the same folds, alphas and precision. Work on the graphs is not timed."""
    graph_count = 1 if form == "linear" else 2
    cohort = _simulate(genes, graph_count, samples)
    problem = _problem(cohort, 0)
    graphs = class_graphs(problem, "true")[:graph_count]
    train, test = problem.split.train, problem.split.test
    known = problem.features[train], cohort.labels[train], problem.split.folds
    tested = problem.features[test]

    def predict(method: Discriminant[Any]) -> Floats:
        return fit_tuned(method, *known)[0].decide(tested)[:, 0]

    works: list[Callable[[], Any]] = [partial(predict, method(*graphs)) for method in _FORMS[form]]
    works.append(_products(form, problem.features[train], problem.split.folds))
    ours, peer, (alone, _) = in_turns(dict(enumerate(works)), repeats=31, enough=1).values()
    score, peer_score = [auc(cohort.labels[test], scores) for _, scores in (ours, peer)]
    case = f"{form.capitalize()} gCDA, tuned, {samples:,} by {genes:,}"
    products = "`X @ X.T`" if form == "linear" else "`X @ X.T` and change of basis"
    note = f"The fits' {products} alone take {alone:.2g} s"
    return Timing(case, "cpu", ours[0], "Woodbury in NumPy", peer[0], score, peer_score, note)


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
        f"Linear gCDA, {splits} splits, {SAMPLES} by {genes:,}",
        "cpu",
        seconds,
        score=float(np.mean(scores)),
        note=f"Arrays peak at {peak / 1e6:.0f} MB",
    )


def cases() -> Iterator[Timing]:
    yield beside_peer("linear", 1000)
    yield beside_peer("linear", 20_000)
    yield beside_peer("linear", 2000, samples=1500)
    yield beside_peer("quadratic", 300)
    yield beside_peer("quadratic", 1000, samples=1200)
    yield many_splits(1000, splits=100, repeats=1)
    yield many_splits(20_000, splits=10, repeats=1)
