"""No path through the networks mixes devices. The GPU is pretended; its numbers are a CPU's."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import torch
from in_memory import QUICK_NETWORKS, own, runner
from planted import planted
from pretend_gpu import pretend_gpu
from small_graphs import small_graph

import graphdx
from graphdx.core.link import Link
from graphdx.methods.gnn import ensembles
from graphdx.methods.gnn.network import Network
from graphdx.methods.gnn.setup import Setup

LINKS = [Link(), Link.of_classes(3), Link("continuous", (), 1.0, 0.8)]
ARCHITECTURES = ["graphsage", "gcn", "no_graph"]
GRAPHS = [small_graph(seed, 20 + seed, 4, unlabelled=seed, shift=0.2)[0] for seed in range(4)]


def trained(device, architecture, method, link=LINKS[0], precision="float32", **sizes):
    sizes = {"graphs": 2, "members": 2, "layers": 2, "epochs": 2} | sizes
    classes = 2 if link.task == "binary" else 3
    graphs = [
        replace(graph, link=link, labels=np.arange(len(graph.labels)) % classes)
        for graph in GRAPHS[: sizes["graphs"]]
    ]
    setup = Setup.create(device=device, precision=precision)
    network = Network(architecture, sizes["layers"], 8, sizes["epochs"], outputs=link.outputs)
    made = ensembles.train(setup, network, graphs, method, sizes["members"])
    return np.concatenate([each.probability() for each in made])


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link.task)
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_every_network_trains_on_a_gpu_as_on_the_cpu(architecture, link):
    # Each method has a depth of its own, and each depth has branches of its own.
    methods = {"single": 3, "bagging": 1, "boosting": 2}
    for method, precision in product(methods, ["float32", "bfloat16"]):
        if (method, link.task) != ("boosting", "continuous"):
            case = architecture, method, link, precision
            with pretend_gpu() as counts:
                found = trained("cuda", *case, layers=methods[method])
            assert counts["kernels"]
            expected = trained("cpu", *case, layers=methods[method])
            assert np.allclose(found, expected, atol=1e-5 if precision == "float32" else 0.02)


def test_a_gpu_with_little_memory_trains_the_same_in_parts():
    with pretend_gpu(memory=2**10):
        found = trained("cuda", "gcn", "bagging")
    assert np.allclose(found, trained("cpu", "gcn", "bagging"), atol=1e-5)


def test_the_workflows_sweeps_and_models_train_on_a_gpu():
    sweeps = QUICK_NETWORKS["sweeps"] | {"distances": ["cosine"], "base_counts": [1, 2]}
    gnn = {"hidden": 8, "epochs": 2, "gcn_epochs": 2, "precision": "float32"}

    def predictions(device):
        made = runner(planted("binary"), ["bagging_gcn"], device=device, gnn=gnn, sweeps=sweeps)
        return made.block(own("bagging_gcn"), "0-0")

    with pretend_gpu():
        found = predictions("cuda")
    (ours,), (expected,) = found.splits, predictions("cpu").splits
    assert found.device == "Pretend GPU" and ours.choices == expected.choices
    assert np.allclose(ours.test, expected.test, atol=1e-5)


@pytest.mark.parametrize("name", ["BoostingGraphSAGE", "BaggingGCN"])
def test_an_estimator_trained_on_a_gpu_predicts_without_one(name):
    X, y = GRAPHS[0].features, np.arange(24) % 2
    options = {"n_estimators": 2, "epochs": 2, "precision": "float32", "random_state": 0}
    with pretend_gpu() as counts:
        fitted = getattr(graphdx, name)(device="auto", **options).fit(X, y)
    expected = getattr(graphdx, name)(**options).fit(X, y).predict_proba(X)
    assert counts["kernels"] and np.allclose(fitted.predict_proba(X), expected, atol=1e-5)


@pytest.mark.parametrize("architecture", ["graphsage", "gcn"])
def test_the_host_is_needed_for_a_splits_data_and_a_boosting_round_and_nothing_else(architecture):
    def added_by(method, **more):
        with pretend_gpu() as base:
            trained("cuda", architecture, method)
        with pretend_gpu() as counts:
            trained("cuda", architecture, method, **more)
        return {kind: counts[kind] - base[kind] for kind in ("uploads", "downloads", "waits")}

    assert not any(added_by("bagging", epochs=4, members=5).values())
    # The features and the adjacency.
    assert added_by("bagging", graphs=3) == {"uploads": 2, "downloads": 0, "waits": 0}
    a_round = added_by("boosting", members=3)
    assert a_round["downloads"] and sum(a_round.values()) <= 6 * a_round["downloads"]


def test_a_planted_mix_in_the_engine_is_caught(monkeypatch):
    real = ensembles.bootstraps
    monkeypatch.setattr(ensembles, "bootstraps", lambda *given: real(*given).cpu())
    with pretend_gpu(), pytest.raises(RuntimeError, match="mixes devices"):
        trained("cuda", "graphsage", "bagging")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda gpu, host: gpu + host,
        lambda gpu, host: torch.cat([gpu, host]),
        lambda gpu, host: gpu.index_select(0, host.long()),
        lambda gpu, host: host[gpu.long()],
        lambda gpu, host: host[0].add_(gpu[0]),
        lambda gpu, _: gpu.uniform_(generator=torch.Generator()),
        lambda gpu, _: gpu.long()[None] @ gpu.long()[:, None],
        lambda gpu, _: gpu.numpy(),
    ],
)
def test_the_pretended_gpu_refuses_what_cuda_does(mistake):
    with pretend_gpu():
        gpu, host = torch.ones(3, device="cuda"), torch.ones(3)
        assert (gpu[host.long()] * host[0]).tolist() == [1, 1, 1]
        with pytest.raises(RuntimeError, match=r"mixes devices|no CUDA kernel|numpy"):
            mistake(gpu, host)
