"""The paper's sweeps, run inside each split and scored on its validation samples alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import pandas as pd

from graphdx.core.arrays import Floats
from graphdx.core.seeds import derive_seed
from graphdx.core.target import METRICS
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup
from graphdx.methods.sample_graphs.split_graphs import SplitGraphs
from graphdx.models.network_training import node_features, train_candidates, validation_scores
from graphdx.models.problem import Problem

# Of features held at a time.
_BATCH_BYTES = 64 * 2**20


def _best(table: pd.DataFrame, split: int, sweep: str, model: str, *names: str) -> dict[str, Any]:
    """These settings of the candidate with the best validation score; the first of equals."""
    rows = table[(table["split"] == split) & (table["sweep"] == sweep) & (table["model"] == model)]
    metric = next(scores[0] for scores in METRICS.values() if scores[0] in table)
    return rows.iloc[[rows[metric].fillna(0).argmax()]][list(names)].to_dict("records")[0]


def _equivalents(tried: list[Settings], problem: Problem, graphs: SplitGraphs) -> list[Settings]:
    """On one graph, all fanouts from its largest degree up take every neighbour: one fit serves."""
    edges, *others = {(each.distance, each.perc_val) for each in tried}
    if others:
        return tried
    adjacency = graphs.adjacency(problem.split, *edges)
    most = int(adjacency[: adjacency.shape[1]].sum(axis=1).max())
    return [
        replace(each, first_fanout=min(first, most), second_fanout=min(second, most))
        for each in tried
        for first, second in [each.fanouts]
    ]


def _batches(problems: Iterable[Problem]) -> Iterator[dict[Problem, Floats]]:
    """Problems with their features, which all of their sweeps share."""
    batch = {}
    for problem in problems:
        batch[problem] = node_features(problem)
        if len(batch) * batch[problem].nbytes >= _BATCH_BYTES:
            yield batch
            batch = {}
    if batch:
        yield batch


def _sweep(
    name: str,
    tried: list[Settings],
    batch: Mapping[Problem, Floats],
    graphs: SplitGraphs,
    setup: Setup,
) -> list[dict[str, Any]]:
    features = {
        replace(problem, seed=derive_seed(problem.seed, "sweep", name)): own
        for problem, own in batch.items()
    }
    fit_of = {
        (problem, settings): (problem, same)
        for problem in features
        for settings, same in zip(tried, _equivalents(tried, problem, graphs), strict=True)
    }
    distinct = list(dict.fromkeys(fit_of.values()))
    trained = train_candidates(distinct, graphs, setup, "single", 1, features.__getitem__)
    scores = {fit: validation_scores(fit[0], network.probability()) for fit, network in trained}
    return [{"sweep": name} | vars(each) | scores[fit] for (_, each), fit in fit_of.items()]


def sweep_settings(
    problems: Iterable[Problem],
    graphs: SplitGraphs,
    setup: Setup,
    grid: Mapping[str, Sequence[Any]],
    start: Mapping[str, Any],
) -> pd.DataFrame:
    """Vary the graph, the layers and the fanouts, each from the same `start`.

    Were a sweep to start from another's winner, its first candidate would be the very one that
    these validation samples chose, and would win again. For the same reason, each sweep has a
    seed of its own, which the model that takes its choice does not share.
    """
    axes: dict[str, dict[str, Sequence[Any]]] = {
        "graph": {"distance": grid["distances"], "perc_val": grid["perc_val"]},
        "layers": {"architecture": ["graphsage", "gcn"], "layers": grid["layers"]},
        "fanouts": {"first_fanout": grid["first_fanouts"], "second_fanout": grid["second_fanouts"]},
    }
    rows: dict[str, list[dict[str, Any]]] = {name: [] for name in axes}
    for batch in _batches(problems):
        for name, varied in axes.items():
            tried = [
                replace(Settings(**start), **dict(zip(varied, values, strict=True)))
                for values in product(*varied.values())
            ]
            rows[name] += _sweep(name, tried, batch, graphs, setup)
        batch.clear()
    if not rows["graph"]:
        return pd.DataFrame(columns=["sweep", "model", "split"])
    return pd.concat(map(pd.DataFrame, rows.values())).rename(columns={"architecture": "model"})


def best_settings(architecture: str, table: pd.DataFrame, split: int) -> Settings:
    # The control has the depth of the GraphSAGE that it is compared with.
    swept = "gcn" if architecture == "gcn" else "graphsage"
    return Settings(
        architecture,
        **_best(table, split, "graph", "graphsage", "distance", "perc_val"),
        **_best(table, split, "layers", swept, "layers"),
        **_best(table, split, "fanouts", "graphsage", "first_fanout", "second_fanout"),
    )
