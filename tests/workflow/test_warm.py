"""The server of warm jobs, under a Snakefile that has nothing else of graphdx's."""

import json
import os
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from workflow_runs import Workflow

from graphdx.core.files import read_tsv
from graphdx.paths import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are warm only on Linux")

SNAKEFILE = f"""
check_before_start = lambda: None
include: {str(ROOT / "workflow/rules/processes.smk")!r}

rule job:
    output: "made/{{name}}"
    log: "logs/job/{{name}}.log"
    threads: lambda w: 2 if w.name == "wide" else 1
    resources: tmpdir="scratch"
    script: "job.py"

rule looped:
    output: "looped"
    shell: "for each in a b; do {sys.executable} -c 'print(1)' >> {{output}}; done"
"""
JOB = """
import json, os, pathlib, signal, subprocess, sys, tempfile, time
import psutil
from graphdx.workflow.job import current_job

with current_job() as job:
    name, parent = job.wildcards.name, psutil.Process().parent()
    seen = {
        "parent": parent.cmdline(), "pid": os.getpid(), "tmp": tempfile.gettempdir(),
        "threads": parent.num_threads(), "modules": list(sys.modules),
    }
    import numpy.polynomial.legendre, wave, scipy.constants
    pathlib.Path(f"{name}.json").write_text(json.dumps(seen))
    if name == "heavy":
        held = b"x" * 400 * 2**20
        del held
        busy = "import time\\nwhile time.process_time() < 0.3: pass"
        subprocess.run([sys.executable, "-c", busy])
    if name == "pooled":
        import atexit, joblib
        assert joblib.Parallel(2)(map(joblib.delayed(abs), [-1, -2])) == [1, 2]
        atexit.register(pathlib.Path("tidied").touch)
    if name == "raising":
        raise ValueError("no such taxon")
    if name == "crashing":
        os.kill(os.getpid(), signal.SIGKILL)
    if name == "sleeping":
        pathlib.Path("asleep").touch()
        time.sleep(600)
    pathlib.Path(job.output[0]).touch()
"""


@pytest.fixture
def workflow(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    (tmp_path / "job.py").write_text(JOB)
    # Longer than a socket's path may be.
    temporary = tmp_path / ("Zoë's {1} $HOME " * 8)
    for folder in (temporary, tmp_path / "scratch"):
        folder.mkdir()
    return Workflow(tmp_path, {"any": 1}, tmp_path, {"TMPDIR": str(temporary)})


def seen(workflow, name):
    return json.loads((workflow.folder / f"{name}.json").read_text())


def is_warm(job):
    return "graphdx.workflow.warm.server" in job["parent"]


def test_each_job_is_a_fork_with_its_own_environment_and_true_benchmark(workflow):
    before = os.times().children_user
    names = ["heavy", "light", "other"]
    workflow.run(*(f"made/{name}" for name in names), "looped", "--cores", "1")
    spent = os.times().children_user - before
    jobs = [seen(workflow, name) for name in names]
    assert all(map(is_warm, jobs)) and {job["threads"] for job in jobs} == {1}
    assert len({job["pid"] for job in jobs}) == 3
    assert {job["tmp"] for job in jobs} == {str(workflow.folder / "scratch")}
    assert (workflow.folder / "looped").read_text() == "1\n1\n"
    assert not any(Path(workflow.environment["TMPDIR"]).glob("graphdx-*"))

    # What the first job imported late is there for the next two, unless it is unknown to us.
    assert sum("scipy.constants" in job["modules"] for job in jobs) == 2
    assert not {"wave", "torch"} & {module for job in jobs for module in job["modules"]}

    heavy, light = (read_tsv(workflow.folder / f"benchmarks/job/{n}.tsv").loc[0] for n in names[:2])
    assert heavy["max_rss"] > 400 > light["max_rss"]
    assert min(heavy["s"], heavy["cpu_time"], spent) > 0.3 > light["cpu_time"]


def test_jobs_end_as_python_would_and_one_with_more_threads_starts_cold(workflow):
    targets = "made/crashing", "made/raising", "made/pooled", "made/wide"
    printed = workflow.run(*targets, "--cores", "2", "--keep-going", succeeds=False)
    assert f"exit status {128 + signal.SIGKILL}" in printed
    assert {path.name for path in workflow.folder.glob("made/*")} == {"pooled", "wide"}
    assert "Failed: job, name raising: ValueError('no such taxon')" in printed
    # A user's model may keep a pool of processes, which ends only as Python does.
    assert (workflow.folder / "tidied").exists()
    assert is_warm(seen(workflow, "pooled")) and not is_warm(seen(workflow, "wide"))


@pytest.mark.parametrize(
    ("send", "sent"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)], ids=["^C", "kill"]
)
def test_no_process_outlives_snakemake(workflow, send, sent):
    options = {"start_new_session": True, "stderr": subprocess.DEVNULL}
    with workflow.start("made/sleeping", "--cores", "1", **options) as process:
        try:
            while not (workflow.folder / "asleep").exists():
                assert process.poll() is None, "the run ended early"
                time.sleep(0.02)
            started = psutil.Process(process.pid).children(recursive=True)
            (folder,) = Path(workflow.environment["TMPDIR"]).glob("graphdx-*")
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        finally:
            send(process.pid, sent)
    assert len(started) == 3  # the server, the job and its client
    _, alive = psutil.wait_procs(started, timeout=10)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
