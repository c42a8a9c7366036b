"""Training networks on a block's problems and graphs, for the sweeps and the models alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter

import numpy as np

from graphdx.core.arrays import Floats
from graphdx.core.metrics import all_scores
from graphdx.methods.gnn.ensembles import Ensemble, train
from graphdx.methods.gnn.network import Graph
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup
from graphdx.methods.sample_graphs.split_graphs import SplitGraphs
from graphdx.models.problem import Problem

Candidate = tuple[Problem, Settings]


def node_features(problem: Problem) -> Floats:
    """In the graph's order. Not `problem.features`, which would keep a whole block's in memory."""
    split = problem.split.validating()
    values = problem.cohort.values[np.concatenate([split.train, split.held_out])]
    return problem.preprocessing.apply(values).astype(np.float32)


def candidate_graphs(
    candidates: Iterable[Candidate],
    graphs: SplitGraphs,
    features_of: Callable[[Problem], Floats] = node_features,
) -> Iterator[Graph]:
    """Consecutive candidates share what they can: the features, and then the adjacency."""
    for problem, own in groupby(candidates, key=itemgetter(0)):
        split, features = problem.split.validating(), features_of(problem)
        labels, link = problem.labels[split.train], problem.link
        for edges, alike in groupby(map(itemgetter(1), own), attrgetter("distance", "perc_val")):
            adjacency = graphs.adjacency(split, *edges)
            for settings in alike:
                yield Graph(features, adjacency, labels, settings.fanouts, problem.seed, link)


def train_candidates(
    candidates: Sequence[Candidate],
    graphs: SplitGraphs,
    setup: Setup,
    method: str,
    members: int = 1,
    features_of: Callable[[Problem], Floats] = node_features,
) -> Iterator[tuple[Candidate, Ensemble]]:
    """Candidates with the same network stack, whatever their splits, graphs and fanouts."""
    for shape in dict.fromkeys(
        (settings.architecture, settings.layers) for _, settings in candidates
    ):
        alike = [each for each in candidates if (each[1].architecture, each[1].layers) == shape]
        network = setup.network(*shape, alike[0][0].target.outputs)
        made = candidate_graphs(alike, graphs, features_of)
        trained = train(setup, network, made, method, members)
        yield from zip(alike, trained, strict=True)


def validation_scores(problem: Problem, predicted: Floats) -> dict[str, float]:
    """Score the validation nodes, given a prediction for every node of the graph."""
    split = problem.split.validating()
    validating = predicted[len(split.train) :][: len(split.validation)]
    scores = all_scores(problem.target.subset(split.validation), validating)
    kept = problem.target.metric, "f1", "f1_controls"
    return {"split": split.number} | {name: scores[name] for name in kept if name in scores}
