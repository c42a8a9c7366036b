"""What runs again after a change, a kill or a failure."""

import ast
import os
import re
import shutil
import signal
import subprocess
import time
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from workflow_runs import DRAWING, PROFILES, dates, rules

from graphdx.core.files import read_tsv
from graphdx.paths import PACKAGE, ROOT
from graphdx.workflow.fingerprint import imported_by

REDRAW = ("--profile", PROFILES / "redraw")


def fitted(jobs):
    """The models and blocks that these jobs train or combine."""
    return {
        (job.wildcards["model"], job.wildcards["block"]) for job in jobs if "model" in job.wildcards
    }


def models(jobs):
    return {model for model, _ in fitted(jobs)}


def test_a_changed_input_file_reruns_everything_though_its_date_and_size_stay(small, tmp_path):
    workflow = small.copied(tmp_path / "run")
    sheet = workflow.folder / "sheet.tsv"
    before = sheet.stat()
    sheet.touch()
    assert workflow.planned() == []
    sheet.write_text(sheet.read_text().replace("000\twell\n001\till", "000\till\n001\twell"))
    os.utime(sheet, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert models(workflow.planned()) == set(small.config["models"])


@pytest.mark.parametrize(
    ("setting", "retrained"),
    [
        ({"seed": 1}, {"random_forest", "logistic", "graphsage", "boosting_graphsage", "stack"}),
        ({"gnn": {"hidden": 8}}, {"graphsage", "boosting_graphsage"}),
        ({"synthetic_scale": 2}, set()),
    ],
)
def test_a_changed_setting_reruns_what_uses_it(small, setting, retrained):
    assert models(small.configured(**setting).planned()) == retrained


def test_adding_a_model_trains_only_it_and_the_stack(small):
    jobs = small.configured(models=[*small.config["models"], "xgboost"]).planned()
    assert models(jobs) == {"xgboost", "stack"}
    assert rules(jobs) - DRAWING == {"train", "stack"}


def test_raising_splits_keeps_the_finished_blocks(small):
    jobs = small.configured(splits=4).planned()
    assert fitted(jobs) == {(model, "2-3") for model in small.config["models"]}
    assert {job.wildcards.get("block") for job in jobs} == {"2-3", None}


def test_changed_package_source_reruns_the_models_that_import_it(small, tmp_path):
    edited = small.on_a_copy_of_the_code(tmp_path)
    source = tmp_path / "src/graphdx/methods/gnn/stacked.py"
    source.write_text(source.read_text() + "# edited\n")
    assert models(edited.planned()) == {"graphsage", "boosting_graphsage"}


def test_the_fingerprint_finds_the_imports_that_pythons_parser_does():
    def module_file(name):
        try:
            return Path(find_spec(name).origin)
        except (AttributeError, ModuleNotFoundError):
            return None

    for path in [*PACKAGE.rglob("*.py"), *ROOT.glob("scripts/*.py")]:
        names = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        files = {module_file(name) for name in names if name.startswith("graphdx.")}
        assert imported_by(path) == {f for f in files if f and f.name != "__init__.py"}, path


def test_a_redraw_trains_nothing_even_after_the_models_code_changed(small, tmp_path):
    workflow = small.copied(tmp_path / "run").on_a_copy_of_the_code(tmp_path / "code")
    with (workflow.root / "src/graphdx/models/logistic.py").open("a") as source:
        source.write("def fit_logistic(*_, **__): raise SystemExit('trained')")
    stored = dates(workflow.results / "work/predictions")
    for drawn in ("figures", "tables", "work/gathered"):
        shutil.rmtree(workflow.results / drawn)
    workflow.run(*REDRAW)
    assert dates(workflow.results / "work/predictions") == stored
    for name in ("scores.tsv", "tables/comparison.tsv", "figures/comparison.png"):
        assert (workflow.results / name).read_bytes() == (small.results / name).read_bytes()

    missing = next(iter(stored))
    missing.unlink()
    assert str(missing.relative_to(workflow.folder)) in workflow.run(*REDRAW, succeeds=False)
    assert not missing.exists()


def test_a_redraw_refuses_to_mix_a_whole_run_with_later_scores_alone(small, tmp_path):
    workflow = small.copied(tmp_path / "run").configured(models=["logistic"], seed=1)
    workflow.run("scores", "--cores", "1")
    drawn = dates(workflow.results / "figures")
    printed = workflow.run(*REDRAW, succeeds=False)
    assert "made after the last whole run" in printed and "Traceback" not in printed
    assert dates(workflow.results / "figures") == drawn


def test_a_run_killed_on_two_cores_resumes_to_the_scores_of_an_unbroken_one_on_one(small, tmp_path):
    workflow = replace(small, folder=tmp_path)
    for name in ("table.tsv", "sheet.tsv"):
        shutil.copy(small.folder / name, tmp_path)
    command = ("--cores", "2", "--rerun-incomplete")
    # Nothing reads this pipe, so the job that writes there never ends.
    stuck = workflow.results / "work/predictions/own/leak_free/graphsage/.partial-0-1.json"
    stuck.parent.mkdir(parents=True)
    os.mkfifo(stuck)
    with workflow.start(*command, start_new_session=True, stderr=subprocess.DEVNULL) as process:
        try:
            while not any(tmp_path.glob("results/demo/logs/train_gnn/**/*.log")):
                assert process.poll() is None, "the run ended early"
                time.sleep(0.05)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    finished = dates(workflow.results / "work/sweeps") | dates(workflow.results / "work/graphs")
    stuck.unlink()
    # As if it had written the start of its output.
    stuck.with_name("0-1.json").write_text('{"answers": [')

    workflow.run("--unlock")
    workflow.run(*command)
    assert finished.items() <= dates(workflow.results / "work").items()
    assert read_tsv(small.results / "scores.tsv")["auc"].nunique() > 2
    for name in ("scores.tsv", "work/gathered/predictions.tsv"):
        assert (workflow.results / name).read_bytes() == (small.results / name).read_bytes()


def test_an_absent_gpu_stops_a_local_run_at_once_and_fails_a_job_elsewhere(small, tmp_path):
    workflow = replace(small.copied(tmp_path / "run"), environment={"CUDA_VISIBLE_DEVICES": ""})
    target = "results/demo/work/predictions/own/leak_free/graphsage/0-1.json"
    arguments = target, "--force", "--profile", PROFILES / "gpu"
    printed = workflow.run(*arguments, succeeds=False)
    assert "no CUDA device" in printed and "rule train_gnn" not in printed
    assert "Traceback" not in printed and (workflow.folder / target).exists()
    # As on a cluster's node, where no hook has looked.
    printed = workflow.run(*arguments, "--no-hooks", succeeds=False)
    (message,) = (line for line in printed.splitlines() if line.startswith("Failed"))
    log = "results/demo/logs/train_gnn/own/leak_free/graphsage/0-1.log"
    for part in ("dataset own", "model graphsage", "no CUDA device", log):
        assert part in message
    assert "no CUDA device" in (workflow.folder / log).read_text()
    assert not (workflow.folder / target).exists()


def test_a_gpu_job_logs_its_gpu_and_its_device(small, tmp_path):
    stand_ins = {"CUDA_VISIBLE_DEVICES": "3,5", "TMPDIR": str(tmp_path)}
    workflow = replace(small.copied(tmp_path / "run"), environment=stand_ins).configured(
        device="cpu"
    )
    target = "results/demo/work/sweeps/own/leak_free/0-1.tsv"
    printed = workflow.run(target, "--profile", PROFILES / "gpu")
    assert re.search(r"Provided resources: gpu=\D*2\b", printed)
    log = workflow.results / "logs/sweep_settings/own/leak_free/0-1.log"
    assert "GPU: 3\ndevice: cpu" in log.read_text()
