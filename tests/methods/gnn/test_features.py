from dataclasses import replace

import numpy as np
import pytest
import torch
from small_graphs import small_graph

from graphdx.methods.gnn import features
from graphdx.methods.gnn.ensembles import train
from graphdx.methods.gnn.network import Network
from graphdx.methods.gnn.setup import Setup


def scaled_table(shape, fullness, seed=0):
    """Mostly absences, which centring has given another value in each feature."""
    rng = np.random.default_rng(seed)
    present = rng.exponential(size=shape) * (rng.random(shape) < fullness)
    return present - rng.normal(size=(*shape[:-2], 1, shape[-1]))


def prepared(stack):
    return features.for_training(stack, [features.floor_of(each) for each in stack])


def skips(found):
    return isinstance(found.times, features._SparsePlusOuter)


# Around the edges of a tile, which is 128 by 64.
@pytest.mark.parametrize("width", [1, 32, 64, 65, 200])
@pytest.mark.parametrize("shape", [(1, 20, 1), (2, 128, 127), (3, 129, 300), (1, 300, 5)])
@pytest.mark.parametrize("fullness", [0, 0.25])
def test_skipping_absences_gives_numpys_products(fullness, shape, width):
    table, rng = scaled_table(shape, fullness), np.random.default_rng(1)
    found = prepared(torch.tensor(table).float())
    assert skips(found)
    for times, left in zip(found, (table, table.swapaxes(1, 2)), strict=True):
        right = rng.normal(size=(len(left), left.shape[2], width))
        written = torch.full((*left.shape[:2], width), torch.nan)
        times(torch.tensor(right).float(), written)
        assert np.allclose(written, left @ right, atol=2e-4)
        assert torch.equal(times(torch.tensor(right).float()), written)


def test_bfloat16_rounds_only_the_result():
    table = torch.tensor(scaled_table((2, 150, 200), 0.1)).bfloat16()
    right, written = torch.randn(2, 200, 64).bfloat16(), torch.empty(2, 150, 64).bfloat16()
    found = prepared(table)
    found.times(right, written)
    assert skips(found) and torch.equal(found.times(right), written)
    assert torch.allclose(written.double(), table.double() @ right.double(), rtol=2**-8, atol=1e-4)


def test_an_outlier_costs_the_other_samples_no_precision():
    table, right = scaled_table((1, 50, 50), 0.1), torch.randn(1, 50, 8)
    table[0, 0, 0] = -1e9
    found = prepared(torch.tensor(table).float())
    assert skips(found)
    assert np.allclose(found.times(right)[0, 1:], table[0, 1:] @ right[0].numpy(), atol=1e-4)


def test_a_full_table_is_multiplied_whole():
    assert not skips(prepared(torch.tensor(scaled_table((1, 50, 50), 0.9)).float()))


def test_threads_change_no_bit(monkeypatch):
    found = prepared(torch.tensor(scaled_table((2, 100, 200), 0.2)).float())
    right = torch.randn(2, 200, 70)
    alone = found.times(right)
    monkeypatch.setattr(features, "_PER_THREAD", 1)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    assert torch.equal(found.times(right), alone)


@pytest.mark.parametrize("method", ["bagging", "boosting"])
@pytest.mark.parametrize("architecture", ["graphsage", "no_graph"])
def test_a_network_learns_from_a_sparse_table_what_it_does_in_float64(architecture, method):
    graphs = [small_graph(seed, core)[0] for seed, core in enumerate((60, 66))]
    graphs = [replace(each, features=each.features.clip(1) - 1.3) for each in graphs]
    assert skips(prepared(torch.tensor(graphs[0].features).float()[None]))
    sparse, dense = (
        [each.probability() for each in train(setup, Network(architecture), graphs, method, 2)]
        for setup in (Setup(), Setup(dtype=torch.float64))
    )
    assert np.allclose(np.concatenate(sparse), np.concatenate(dense), atol=1e-3)


@pytest.mark.parametrize("architecture", ["graphsage", "no_graph"])
def test_a_graph_learns_the_same_whatever_shares_its_stack(architecture):
    """So `block_size` changes no score, though bfloat16 would magnify a last bit."""
    graphs = [small_graph(seed, core)[0] for seed, core in enumerate((90, 100, 104, 96))]
    for number, fullness in enumerate((0.14, 0.1, 0.5, 0.12)):
        table = scaled_table((len(graphs[number].features), 300), fullness, number)
        graphs[number] = replace(graphs[number], features=table.astype(np.float32))
    setup, network = Setup(dtype=torch.bfloat16), Network(architecture, epochs=20)
    for graph, stacked in zip(graphs, train(setup, network, graphs, "bagging", 4), strict=True):
        (alone,) = train(setup, network, [graph], "bagging", 4)
        assert np.allclose(stacked.probability(), alone.probability(), rtol=0, atol=1e-6)
