"""The four ensembles beside DGL and PyTorch Geometric, from graphs to test predictions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import torch

from graphdx.arrays import Ints
from graphdx.data.cohort import Cohort
from graphdx.data.preprocessing import profiles
from graphdx.gnn.ensembles import train
from graphdx.gnn.network import Graph
from graphdx.gnn.settings import Settings
from graphdx.gnn.setup import Setup
from graphdx.graphs.distances import neighbour_ranks
from graphdx.graphs.split_graphs import SplitGraphs
from graphdx.models.networks import task_graphs
from graphdx.models.problem import pose
from graphdx.scoring.metrics import auc
from graphdx.speed.pyg_engine import PyGEngine
from graphdx.speed.timing import Timing, median_seconds
from graphdx.splitting.protocols import PROTOCOLS
from graphdx.splitting.splits import monte_carlo_split

MEMBERS = 10
CPU_SPLITS, GPU_SPLITS = 4, 100


class Work(NamedTuple):
    graph: Graph
    test_labels: Ints


def leak_free_work(cohort: Cohort, settings: Settings, splits: int) -> list[Work]:
    drawn = [
        monte_carlo_split(j, cohort.labels, cohort.subjects, 0.15, 0.15, 0) for j in range(splits)
    ]
    ranks = neighbour_ranks(profiles(cohort.values, cohort.kind), settings.distance, cohort.samples)
    graphs = SplitGraphs.build(
        {settings.distance: ranks},
        drawn,
        [settings.perc_val],
        PROTOCOLS["leak_free"],
        cohort.labels,
    )
    made = task_graphs(((pose(cohort, split), settings) for split in drawn), graphs)
    return [
        Work(graph, cohort.labels[split.test]) for graph, split in zip(made, drawn, strict=True)
    ]


def _measure(
    setup: Setup, architecture: str, method: str, work: Sequence[Work]
) -> tuple[float, float]:
    """Median seconds, and mean test AUC."""
    network, graphs = setup.network(architecture, 2), [each.graph for each in work]
    seconds, answers = median_seconds(
        lambda: [each.probability() for each in train(setup, network, graphs, method, MEMBERS)]
    )
    pairs = zip(work, answers, strict=True)
    return seconds, float(np.mean([auc(truth, p[-len(truth) :]) for (_, truth), p in pairs]))


def cases(
    name: str, cohort: Cohort, settings: Settings, training: Mapping[str, Any]
) -> Iterator[Timing]:
    """Rows for the CPU and, where there is one, for a GPU."""
    devices = {"cpu": CPU_SPLITS} | ({"cuda": GPU_SPLITS} if torch.cuda.is_available() else {})
    for device, splits in devices.items():
        work = leak_free_work(cohort, settings, splits)
        plain = Setup.create(device=device, precision="float32", **training)
        peers = {"PyTorch Geometric": replace(plain, engine_class=PyGEngine)}
        if device == "cpu":
            peers["DGL"] = Setup.create("dgl", **training)
        ours = {
            setup.precision: setup for setup in (Setup.create(device=device, **training), plain)
        }
        for model in product(("graphsage", "gcn"), ("bagging", "boosting")):
            theirs = {peer: _measure(setup, *model, work) for peer, setup in peers.items()}
            fastest = min(theirs, key=lambda peer: theirs[peer])
            others = [f"{peer} {theirs[peer][0]:.2f} s" for peer in theirs if peer != fastest]
            for precision, setup in ours.items():
                seconds, score = _measure(setup, *model, work)
                yield Timing(
                    f"{model[1]}_{model[0]}, {name}, {precision}",
                    setup.device_name,
                    seconds,
                    fastest,
                    theirs[fastest][0],
                    score,
                    theirs[fastest][1],
                    "; ".join([f"{MEMBERS} members on each of {splits} splits", *others]),
                )
