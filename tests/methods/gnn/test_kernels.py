from dataclasses import replace

import numpy as np
import pytest
import torch
from small_graphs import small_graph

from graphdx.methods.gnn.ensembles import train
from graphdx.methods.gnn.graph_stack import GraphStack
from graphdx.methods.gnn.kernels import either_way, product, transposed
from graphdx.methods.gnn.network import CPU, Network
from graphdx.methods.gnn.sampling import draw_neighbours
from graphdx.methods.gnn.setup import Setup


@pytest.mark.parametrize("shape", [(300, 201, 32), (30, 21, 32), (30, 21, 1), (30, 1, 32)])
def test_every_route_to_a_product_gives_numpys(shape):
    height, inner, width = shape
    rng = np.random.default_rng(0)
    left, right = rng.normal(size=(2, height, inner)), rng.normal(size=(2, inner, width))
    first, second = torch.tensor(left).float(), torch.tensor(right).float()
    written = torch.empty(2, height, width)
    product(first, second, written)
    for result in (product(first, second), either_way(first, transposed(first), second), written):
        assert np.allclose(result, left @ right, atol=1e-4)


def test_a_degree_may_pass_what_a_byte_counts():
    graph = replace(small_graph(core=600, outside=0)[0], adjacency=~np.eye(600, dtype=bool))
    convolution = GraphStack([graph], CPU, torch.float32).convolution
    assert np.allclose(convolution, 1 / 600)


def test_a_draw_has_its_transpose_in_a_stack_too_large_for_32_bit_keys(monkeypatch):
    graph, _ = small_graph(outside=0)
    adjacency = torch.tensor(graph.adjacency).expand(3, -1, -1)
    ((short,),) = draw_neighbours([graph] * 3, adjacency, 1, 1, torch.float32)
    monkeypatch.setattr("graphdx.methods.gnn.sampling._SHORT_KEYS", 0)
    ((long,),) = draw_neighbours([graph] * 3, adjacency, 1, 1, torch.float32)
    terms, nodes = torch.rand(3, 60, 8), torch.rand(3, 60, 4)
    for draw in (short, long):
        there, back = draw.apply(terms) * nodes, draw.transpose(nodes) * terms
        assert there.sum().item() == pytest.approx(back.sum().item(), rel=1e-5)


def test_a_run_that_has_finished_boosting_waits_in_its_stack_unchanged():
    easy, *hard = (small_graph(seed, shift=0.2 if seed else 9)[0] for seed in range(7))
    exact, network = Setup(dtype=torch.float64), Network("graphsage", epochs=10)
    stacked = list(train(exact, network, [easy, *hard], "boosting", 4))
    assert len(stacked[0].importances) < 4 == len(stacked[1].importances)
    for graph, together in zip([easy, hard[0]], stacked, strict=False):
        (alone,) = train(exact, network, [graph], "boosting", 4)
        assert np.allclose(alone.probability(), together.probability(), atol=1e-6)


@pytest.mark.parametrize("precision", ["float32", "auto"])
@pytest.mark.parametrize("architecture", ["graphsage", "gcn"])
def test_predictions_do_not_depend_on_the_threads(architecture, precision):
    graph, _ = small_graph(core=400)
    graph = replace(graph, features=np.tile(graph.features, 10))
    setup, network, found = Setup.create(precision=precision), Network(architecture, epochs=3), []
    threads = torch.get_num_threads()
    try:
        for count in (1, 2):
            torch.set_num_threads(count)
            found.append(next(train(setup, network, [graph], "bagging", 2)).probability())
    finally:
        torch.set_num_threads(threads)
    assert np.array_equal(*found)
