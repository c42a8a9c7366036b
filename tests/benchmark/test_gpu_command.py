"""The GPU command, on the CPU, where nothing is installed but the libraries that it names."""

import os
import subprocess
import sys
import sysconfig
from dataclasses import replace
from importlib import metadata

import pandas as pd
import pytest
from packaging.requirements import Requirement
from small_graphs import small_graph
from speed.gpu_checks import agreement
from speed.workload import NETWORKS, Posed, Workload

from graphdx.methods.gnn.setup import Setup
from graphdx.methods.gnn.stacked import StackedEngine
from graphdx.paths import ROOT

NAMED = ["torch", "numpy", "scipy", "pandas", "scikit-learn", "numba", "torch-geometric"]


def with_requirements(names):
    found, waiting = {}, list(names)
    while waiting:
        each = metadata.distribution(waiting.pop())
        if found.setdefault(each.name, each) is each:
            required = map(Requirement, each.requires or [])
            waiting += [
                r.name for r in required if not r.marker or r.marker.evaluate({"extra": ""})
            ]
    return found.values()


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """Python without its site folder, but with one of links to those libraries."""
    site, installed = tmp_path_factory.mktemp("site"), sysconfig.get_path("purelib")
    records = (each.read_text("RECORD").splitlines() for each in with_requirements(NAMED))
    tops = {line.split(",")[0].split("/")[0] for record in records for line in record}
    # torch's CUDA libraries come as extras.
    for name in tops - {"..", "__pycache__"} | {"nvidia"}:
        (site / name).symlink_to(f"{installed}/{name}")
    assert not [*site.glob("yaml"), *site.glob("graphdx*"), *site.glob("snakemake*")]

    def run(*options):
        environment = os.environ | {"PYTHONPATH": str(site), "CUDA_VISIBLE_DEVICES": ""}
        words = [sys.executable, "-S", ROOT / "benchmark/gpu.py", *options]
        return subprocess.run(words, env=environment, cwd=site, capture_output=True, text=True)

    return run


def test_it_checks_and_times_every_ensemble_beside_every_peer(command, tmp_path):
    done = command("--device", "cpu", "--tiny", "--output", tmp_path / "times.tsv")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "To PyG" in done.stdout and "No GPU was used" in done.stdout
    times = pd.read_csv(tmp_path / "times.tsv", sep="\t")
    peers = times[times["case"].str.endswith("float32")].groupby("case")["peer"].agg(list)
    assert peers.tolist() == [["dense loop", "vmap", "PyG", "limit"]] * 4


def test_without_a_gpu_it_says_so(command):
    done = command()
    assert (done.returncode, done.stdout) == (2, "")
    assert "A GPU was asked for" in done.stderr and "Nothing was checked or timed" in done.stderr


def test_a_check_fails_on_wrong_numbers_and_on_an_error():
    def another_learning_rate(network, *others):
        return StackedEngine(replace(network, learning_rate=0.004), *others)

    def crashing(*_):
        raise RuntimeError("CUDA error: an illegal memory access\nSearch for")

    graph, labels = small_graph()
    work = Workload(NETWORKS["GraphSAGE"], "bagging", 2, [Posed(graph, labels[graph.core :])])
    engines = StackedEngine, another_learning_rate, crashing
    checks = [agreement("case", work, Setup(each)) for each in engines]
    assert [check.passed for check in checks] == [True, False, False]
    assert checks[2].found == "CUDA error: an illegal memory access"
