"""The demo by other routes than a local run in the checkout. Each takes minutes."""

import fcntl
import os
import re
import subprocess
import sys
from collections import Counter

import pytest
from workflow_runs import GNN_RULES, PROFILES, Workflow

from graphdx.core.files import read_tsv
from graphdx.paths import ROOT

pytestmark = pytest.mark.route
UV = (sys.executable, "-m", "uv")


@pytest.fixture(scope="module")
def local(demo_folder):
    workflow = Workflow(demo_folder)
    # Routes may run side by side.
    with (demo_folder / "routes.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        workflow.run("--cores", "2", "--nolock", "--rerun-incomplete")
    return workflow


def test_slurm(local, tmp_path):
    """Needs root, and the packages that .ci/run installs."""
    # One dataset and protocol have every model. Each Slurm job costs seconds more than a local one.
    studies = {study: [] for study in ("boosting_graphsage", "leak_audit", "gcda", "diagnostics")}
    part = {"datasets": ["demo"], "protocols": ["leak_free"], "studies": studies}
    workflow = Workflow(tmp_path / "run", part | {"device": "cpu"})
    workflow.run("prepare", "--cores", "1")
    planned = Counter(job.rule for job in workflow.planned() if job.rule in GNN_RULES)
    workflow.run(
        *("--profile", PROFILES / "slurm", "--retries", "0"),
        *("--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "5"),
        under=[ROOT / ".ci/with-slurm", tmp_path / "slurm"],
    )
    records = (tmp_path / "slurm/jobs.txt").read_text().splitlines()
    jobs = [dict(re.findall(r"(\w+)=(\S*)", record)) for record in records]
    assert {job["JobState"] for job in jobs} == {"COMPLETED"}
    assert "UNLIMITED" not in {job["TimeLimit"] for job in jobs}
    on_gpus = [job for job, record in zip(jobs, records, strict=True) if "gres:gpu" in record]
    assert {job["TresPerJob"] for job in on_gpus} == {"gres:gpu:1"}
    names = (job["Comment"].removeprefix("rule_").partition("_wildcards")[0] for job in on_gpus)
    assert Counter(names) == planned
    header, *rows = (local.results / "scores.tsv").read_text().splitlines()
    expected = [header, *(row for row in rows if row.startswith("demo\tleak_free\t"))]
    assert (workflow.results / "scores.tsv").read_text().splitlines() == expected


def test_the_atlas_on_slurm(tmp_path, real_data):
    """The cluster has no network, so `prepare` must leave nothing to download."""
    models = {"plain": ["random_forest"], "networks": ["graphsage", "no_graph"]}
    atlas = {"cohorts": ["PRJNA373876_ibs", "PRJNA46339_ibs"], "models": models}
    workflow = Workflow(tmp_path / "run", {"atlas": atlas, "device": "cpu"})
    workflow.run("prepare", "--cores", "1")
    workflow.run(
        *("--profile", PROFILES / "slurm", "--retries", "0"),
        *("--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "5"),
        under=[ROOT / ".ci/with-slurm", tmp_path / "slurm"],
    )
    records = (tmp_path / "slurm/jobs.txt").read_text().splitlines()
    assert sorted("gres:gpu" in record for record in records) == [False, True]
    assert all("JobState=COMPLETED" in record for record in records)
    compared = read_tsv(workflow.results / "tables/atlas.tsv")
    assert compared["studies"].tolist() == [2, 2]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed(local, tmp_path, source):
    """The git route installs the last commit."""

    def uv(*arguments):
        subprocess.run([*UV, "--quiet", *arguments], cwd=tmp_path, check=True)

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", ".", ROOT)
        (package,) = tmp_path.glob("*.whl")
    # The locked versions: they are in uv's cache, and give the checkout's very numbers.
    uv(
        "export",
        "--project",
        ROOT,
        "--frozen",
        "--no-hashes",
        "--no-emit-project",
        "-o",
        "pins.txt",
    )
    uv("venv", "--python", sys.executable, "venv")
    uv("pip", "install", "--python", "venv", "--constraint", "pins.txt", package)
    empty = tmp_path / "empty"
    empty.mkdir()
    # Only the installed package is to be found, and jobs may keep the bytecode that they compile.
    environment = os.environ | {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run([tmp_path / "venv/bin/graphdx", "run"], cwd=empty, env=environment, check=True)
    results = empty / "results/demo"
    assert (results / "report.html").is_file()
    assert (results / "scores.tsv").read_bytes() == (local.results / "scores.tsv").read_bytes()


def test_conda(local, tmp_path):
    """Needs `conda` on the PATH."""

    def deep_forest(workflow):
        predictions = read_tsv(workflow.results / "work/gathered/predictions.tsv")
        return predictions[predictions["model"] == "deep_forest"]

    workflow = Workflow(tmp_path)
    workflow.run("--cores", "2", "--sdm", "conda")
    assert any(tmp_path.glob(".snakemake/conda/*/lib/python3.9/*/deep_forest-0.1.7.dist-info"))
    assert not (workflow.results / "logs/deep_forest_environment.log").exists()
    assert len(deep_forest(local)) > 100
    assert deep_forest(workflow).equals(deep_forest(local))
