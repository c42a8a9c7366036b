"""The benchmark is fair only if its peers do our work. No time is asserted."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from small_graphs import small_graph
from speed import graphs
from speed.contest import PLAIN, Contest, with_peer
from speed.limit import operations_in_a_step
from speed.neighbours import sampled
from speed.timing import LIMIT
from speed.workload import NETWORKS, Posed, Workload, leak_free_splits, workloads
from torch.utils.flop_counter import FlopCounterMode

from graphdx.core.config import shipped
from graphdx.data.simulate import simulate_microbiome
from graphdx.methods.gnn.network import Network
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup

OURS = Setup.create(precision="float32")


def small_work(architecture, method):
    """Graphs of two sizes, with every neighbour sampled, so that no draw differs."""
    pairs = [small_graph(seed, 50 + 7 * seed, fanouts=(60, 60), shift=0.3) for seed in (0, 1)]
    splits = [Posed(graph, labels[graph.core :]) for graph, labels in pairs]
    return Workload(Network(architecture, epochs=5, weight_decay=0.01), method, 2, splits)


@pytest.mark.parametrize("method", ["bagging", "boosting"])
@pytest.mark.parametrize("architecture", ["graphsage", "gcn"])
@pytest.mark.parametrize("peer", [*PLAIN, "PyG"])
def test_a_peer_learns_what_we_do(peer, architecture, method):
    work = small_work(architecture, method)
    ours, theirs = (work.probabilities(each) for each in (OURS, with_peer(OURS, peer)))
    assert np.allclose(ours, theirs, atol=1e-3)


@pytest.mark.parametrize("architecture", ["graphsage", "gcn"])
@pytest.mark.parametrize("peer", PLAIN)
def test_in_bfloat16_a_peer_rounds_and_no_more(peer, architecture):
    work, halved = small_work(architecture, "bagging"), Setup.create(precision="bfloat16")
    exact, rounded = (work.probabilities(with_peer(each, peer)) for each in (OURS, halved))
    assert 1e-5 < np.abs(np.subtract(exact, rounded)).max() < 0.03


def test_the_peers_sample_distinct_neighbours_uniformly():
    graph, _ = small_graph(outside=0, fanouts=(4, 100))
    few, every = sampled(graph, Network("graphsage", epochs=1500), 62, torch.device("cpu"))
    taken = torch.zeros(1500, 62, 63).scatter_(2, few, 0.25)[:, :, :62].numpy()
    assert (taken[:, :60].sum(axis=2) == 1).all() and not taken[:, 60:].any()
    mean = graph.adjacency / graph.adjacency.sum(axis=1, keepdims=True)
    assert np.allclose(taken.mean(axis=0)[:60, :60], mean, atol=0.02)
    assert np.array_equal(torch.zeros(62, 63).scatter_(1, every[0], 1)[:60, :60], graph.adjacency)


def test_the_benchmarks_networks_are_the_workflows():
    setup = Setup.create(**shipped()["gnn"])
    for network in NETWORKS.values():
        assert network == setup.network(network.architecture, Settings().layers)


@pytest.mark.parametrize("architecture", ["graphsage", "gcn"])
def test_the_limit_counts_most_of_what_torch_does_and_no_more(architecture):
    graph, labels = small_graph()
    wide = Posed(replace(graph, features=np.tile(graph.features, 25)), labels[60:])
    work = Workload(Network(architecture, epochs=20), "bagging", 2, [wide])
    with FlopCounterMode(display=False) as counter:
        (outcome,) = work.trained(with_peer(OURS, "dense loop"))
    operations = outcome.steps * operations_in_a_step(work.network, wide.graph)
    assert 0.85 < operations / counter.get_total_flops() < 1


def test_the_limit_leaves_out_absent_taxa_unless_they_are_aggregated():
    graph = replace(small_graph(outside=0)[0], features=np.eye(60, 40) - 0.3)
    assert operations_in_a_step(Network("graphsage"), graph) == 4 * 40 * 64
    assert operations_in_a_step(Network("gcn"), graph) == 4 * 60 * 40 * 32


def test_a_contest_has_a_row_for_each_peer_that_has_the_precision():
    splits = leak_free_splits(simulate_microbiome(features=20, effect=3), Settings(), 1)
    work, halved = workloads(splits, 1)["Bagging GraphSAGE"], Setup.create(precision="bfloat16")
    *peers, limit = Contest(["vmap", "PyG"], 1).rows("demo", work, halved)
    assert [row.peer for row in (*peers, limit)] == ["vmap", LIMIT]
    assert peers[0].score == pytest.approx(peers[0].peer_score, abs=0.05)
    assert peers[0].score > 0.8


def test_scikit_learn_builds_the_same_graphs():
    rows = list(graphs.beside_peer("demo", simulate_microbiome(subjects=40)))
    assert [row.note.split()[0] for row in rows] == ["0"] * 3
