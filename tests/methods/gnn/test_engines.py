from dataclasses import replace

import numpy as np
import pytest
import torch
from small_graphs import needs_dgl, small_graph

from graphdx.core.errors import InputError
from graphdx.core.link import Link
from graphdx.core.metrics import auc
from graphdx.methods.gnn.ensembles import train
from graphdx.methods.gnn.network import Graph, Network, initial_weights, loss, loss_gradient
from graphdx.methods.gnn.parameters import Parameters
from graphdx.methods.gnn.sampling import draw_neighbours
from graphdx.methods.gnn.setup import Setup, stack_size

ARCHITECTURES = ["graphsage", "gcn", "no_graph"]
CPU = torch.device("cpu")
STACKED = Setup.create(precision="float32")
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")


def random_weights(network, members=1):
    """Biases too, which start at zero in training."""
    generator = torch.Generator().manual_seed(0)
    weights = initial_weights(network, 40, [range(members)])
    return [each + 0.1 * torch.randn(each.shape, generator=generator) for each in weights]


def test_graphsage_follows_the_papers_equations():
    graph, _ = small_graph()
    network = Network("graphsage")
    weights = random_weights(network)
    *hidden, output, offset = (each[0, :, 0].numpy() for each in weights)
    nodes = graph.features
    for terms, bias in zip(hidden[::2], hidden[1::2], strict=True):
        means = np.array([nodes[np.flatnonzero(row)].mean(axis=0) for row in graph.adjacency])
        nodes = np.maximum(np.hstack([nodes, means]) @ np.hstack(terms).T + bias.ravel(), 0)
        nodes /= np.linalg.norm(nodes, axis=1, keepdims=True)
    (logits,) = STACKED.engine(network, [graph]).logits(weights)
    assert np.allclose(logits[0], nodes @ output.ravel() + offset.item(), atol=1e-5)


@pytest.mark.parametrize("layers", [1, 2, 3])
@pytest.mark.parametrize("architecture", ARCHITECTURES)
@needs_dgl
def test_engines_agree_on_outputs_and_gradients(architecture, layers):
    graph, _ = small_graph(unlabelled=10, fanouts=(60, 60))
    network = Network(architecture, layers)
    weights, engine = random_weights(network), STACKED.engine(network, [graph])
    (member,) = Setup.create("dgl").engine(network, [graph]).members
    member.load(weights, 0, 0)
    theirs = member.full_forward()
    assert np.allclose(engine.logits(weights)[0][0], theirs.detach(), atol=1e-5)

    counts = torch.arange(50.0) % 3
    held, ours = (Parameters.holding(weights, CPU, torch.float32) for _ in range(2))
    engine.differentiator(counts[None, None])(held.layers, ours.layers)
    loss("binary", theirs[:50], torch.tensor(graph.labels).float(), counts / 49).backward()
    for parameter in member.parameters():
        parameter.data = parameter.data * 0 if parameter.grad is None else parameter.grad
    gradients = [torch.empty_like(each) for each in weights]
    member.store(gradients, 0, 0)
    for weight, gradient in zip(ours.weights, gradients, strict=True):
        assert gradient.any() and torch.allclose(weight, gradient, atol=1e-6)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@needs_dgl
def test_engines_learn_the_same_when_every_neighbour_is_sampled(architecture):
    graph, _ = small_graph(unlabelled=10, fanouts=(60, 60))
    network = Network(architecture, epochs=5, weight_decay=0.01)
    ours, theirs = (
        next(train(setup, network, [graph], "bagging", 2)).probability()
        for setup in (STACKED, Setup.create("dgl"))
    )
    assert np.allclose(ours, theirs, atol=1e-3)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_stacked_member_learns_what_it_would_alone(architecture):
    graphs = [small_graph(1, core=50)[0], small_graph(2, 70, outside=5, fanouts=(2, 4))[0]]
    network, seeds = Network(architecture, layers=3, epochs=8), [[1, 2, 3], [4, 5, 6]]
    counts = torch.tensor(np.random.default_rng(0).poisson(1, (2, 3, 70)))
    counts[0, :, 50:] = 0
    exact = Setup(dtype=torch.float64)
    engine = exact.engine(network, graphs)
    stacked = engine.logits(engine.fit(initial_weights(network, 40, seeds), counts))
    for g, m in np.ndindex(2, 3):
        engine = exact.engine(network, [graphs[g]])
        own = counts[g, m, : graphs[g].core][None, None]
        weights = engine.fit(initial_weights(network, 40, [[seeds[g][m]]]), own)
        assert np.allclose(engine.logits(weights)[0][0], stacked[g][m], atol=1e-6)


def test_draws_are_uniform_samples_of_distinct_neighbours():
    graph, _ = small_graph(outside=0, fanouts=(4, 100))
    draws = draw_neighbours([graph], torch.tensor(graph.adjacency)[None], 2, 1500, torch.float32)
    first, second = (
        np.array([epoch[layer].apply(torch.eye(120).view(1, 60, 240))[0] for epoch in draws])
        for layer in (0, 1)
    )
    mean = graph.adjacency / graph.adjacency.sum(axis=1, keepdims=True)
    assert (first[:, :, ::2] == np.eye(60)).all()
    assert ((first[:, :, 1::2] == 0.25).sum(axis=2) == 4).all()
    assert np.allclose(first[:, :, 1::2].mean(axis=0), mean, atol=0.02)
    assert np.allclose(second[0, :, 1::2], mean)
    for epoch in (0, 1499):
        transpose = draws[epoch][0].transpose(torch.eye(60)[None]).view(120, 60)
        assert np.array_equal(transpose, first[epoch].T)


@pytest.mark.parametrize("engine", ["stacked", pytest.param("dgl", marks=needs_dgl)])
@pytest.mark.parametrize("architecture", ["graphsage", "gcn"])
def test_a_planted_signal_is_learned(engine, architecture):
    graph, labels = small_graph(core=120, outside=80)
    (ensemble,) = train(Setup.create(engine), Network(architecture), [graph], "boosting", 3)
    assert auc(labels[120:], ensemble.probability()[120:]) > 0.8


def test_bfloat16_ranks_samples_as_float32_does():
    graph, _ = small_graph(core=120, outside=80)
    full, halved = (
        next(train(Setup.create(precision=each), Network("graphsage"), [graph], "bagging", 5))
        for each in ("float32", "bfloat16")
    )
    assert np.abs(full.probability() - halved.probability()).max() < 0.02


def test_the_stack_shrinks_to_fit_the_memory():
    graph = Graph(np.empty((1359, 1025)), np.empty((1359, 950), dtype=bool), np.empty(950))
    budgets = (size * 2**20 for size in (1, 2000, 40000))
    sizes = [stack_size(Network("graphsage"), graph, 40, each, each) for each in budgets]
    assert sizes[0] <= (1, 2)
    assert 1 < sizes[1][0] < 100 < sizes[2][0]


def test_a_gpus_stack_is_sized_by_its_largest_graph(monkeypatch):
    monkeypatch.setattr(torch.cuda, "memory_reserved", lambda _: 0)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda _: (2**32, 2**32))
    narrow = Graph(np.empty((490, 335)), np.empty((490, 343), dtype=bool), np.empty(343))
    wide, GPU = replace(narrow, fanouts=(75, 50)), Setup(device=torch.device("cuda"))

    def sizes(graphs):
        return [len(stack) for stack, _ in GPU.stacks(Network("graphsage"), graphs, 1)]

    assert sizes([narrow, wide] * 400) == sizes([wide] * 800)
    assert sum(sizes([wide] * 800)) == 800
    assert max(sizes([wide] * 800)) < max(sizes([narrow] * 800)) / 2


def test_an_absent_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(InputError, match="no CUDA device"):
        Setup.for_job({}, "auto", gpu=True)
    assert (
        Setup.for_job({}, "cpu", gpu=True).device
        == Setup.for_job({}, "auto", gpu=False).device
        == CPU
    )


@needs_cuda
@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("bfloat16", 0.05)])
@pytest.mark.parametrize("method", ["bagging", "boosting"])
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_cuda_learns_what_the_cpu_does(architecture, method, precision, tolerance):
    graphs = [small_graph(seed, core=50 + seed)[0] for seed in range(3)]
    network, members = Network(architecture), 3 if method == "bagging" else 1
    on_gpu = train(
        Setup.create(device="cuda", precision=precision), network, graphs, method, members
    )
    for gpu, cpu in zip(on_gpu, train(STACKED, network, graphs, method, members), strict=True):
        assert np.allclose(gpu.probability(), cpu.probability(), atol=tolerance)


@pytest.mark.parametrize("method", ["bagging", "boosting"])
def test_a_small_ensemble_is_the_start_of_a_large_one(method):
    graph, _ = small_graph(shift=0.3)
    exact, network = Setup(dtype=torch.float64), Network("graphsage", epochs=5)
    (small,) = train(exact, network, [graph], method, 3)
    large, _ = train(exact, network, [graph, replace(graph, seed=9)], method, 6)
    assert np.allclose(large.probability(3), small.probability(), atol=1e-6)
    assert not np.allclose(large.probability(), small.probability(), atol=1e-3)


FURTHER = [Link.of_classes(3), Link("continuous", (), 1.0, 0.8)]


@pytest.mark.parametrize("link", [Link(), *FURTHER], ids=lambda link: link.task)
def test_the_loss_and_its_gradient_are_the_links(link):
    encoded = link.encode(np.arange(9) % (2 if link.task == "binary" else 3)).astype(float)
    scores = torch.tensor(np.random.default_rng(0).normal(size=encoded.shape), requires_grad=True)
    total = loss(link.task, scores, torch.tensor(encoded), torch.ones(9))
    total.backward()
    expected, gradient = link.loss(scores.detach().numpy(), encoded)
    assert total.item() == pytest.approx(expected)
    assert scores.grad.numpy() == pytest.approx(gradient)
    written_out = loss_gradient(link.task, scores.detach(), torch.tensor(encoded), torch.ones(1))
    assert written_out.numpy() == pytest.approx(gradient)


@pytest.mark.parametrize("link", FURTHER, ids=lambda link: link.task)
@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize(
    "peer",
    [pytest.param(("dgl",), marks=needs_dgl), pytest.param(("stacked", "cuda"), marks=needs_cuda)],
)
def test_engines_learn_the_same_for_further_tasks(peer, architecture, link):
    graph, _ = small_graph(unlabelled=10, fanouts=(60, 60))
    graph = replace(graph, labels=np.arange(50) % 3, link=link)
    network = Network(architecture, epochs=5, weight_decay=0.01, outputs=link.outputs)
    ours, theirs = (
        next(train(setup, network, [graph], "bagging", 2)).probability()
        for setup in (STACKED, Setup.create(*peer, precision="float32"))
    )
    assert ours.shape == (72, *link.outputs)
    assert np.allclose(ours, theirs, atol=1e-3)


def test_a_setting_that_names_an_architecture_is_for_it_alone():
    setup = Setup.create(epochs=3, gcn_epochs=7)
    assert [setup.network(each, 2).epochs for each in ARCHITECTURES] == [3, 7, 3]
