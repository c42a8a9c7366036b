"""The whole demo, from an empty folder."""

import base64
import re
import shutil

import pytest
import yaml
from workflow_runs import DRAWING, Workflow, rules

from graphdx.core.files import read_tsv
from graphdx.paths import ROOT

CONFIG = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())
# What a redraw may run that draws nothing.
MEASURING = {"score", "confounders", "gcda_weights", "panel", "compare_studies"}


@pytest.fixture(scope="module")
def demo(demo_folder):
    shutil.rmtree(demo_folder)
    workflow = Workflow(demo_folder)
    workflow.run("--cores", "2")
    return workflow


def test_every_model_is_scored_on_every_split_under_both_protocols(demo):
    scores = read_tsv(demo.results / "scores.tsv")
    rows = scores[scores["dataset"] == "demo"].groupby(["protocol", "model"]).size()
    assert rows.to_dict() == {
        (protocol, model): CONFIG["splits"]
        for protocol in ("leak_free", "as_described")
        for model in CONFIG["models"]
    }
    assert set(scores["dataset"]) == set(CONFIG["datasets"])
    means = scores.query("dataset == 'demo' and protocol == 'leak_free'").groupby("model")["auc"]
    assert (means.mean()[["logistic", "random_forest", "bagging_graphsage", "stack"]] > 0.7).all()
    assert (means.std() > 0).all()
    assert scores[["auc", "accuracy", "f1", "auprc"]].stack().between(0, 1).all()


def test_a_second_call_has_nothing_to_do(demo):
    assert "Nothing to be done" in demo.run("--cores", "2")


def test_every_job_leaves_a_log_and_a_benchmark(demo):
    jobs = [job for job in demo.planned("--forceall") if job.rule != "all"]
    assert len(jobs) > 100
    logs = {demo.folder / job.lines["log"] for job in jobs}
    assert len(logs) == len(jobs)
    for log in logs:
        name = log.relative_to(demo.results / "logs").with_suffix(".tsv")
        assert log.is_file() and read_tsv(demo.results / "benchmarks" / name)["s"].item() > 0


def test_changing_figures_and_the_report_trains_nothing(demo, tmp_path):
    edited = demo.on_a_copy_of_the_code(tmp_path)
    assert edited.planned() == []
    for package in ("report", "papers"):
        for path in (tmp_path / "src/graphdx" / package).rglob("*.py"):
            path.write_text(path.read_text() + "# edited\n")
    assert rules(edited.planned()) == DRAWING - MEASURING - {"draw_public"}  # it has no disease


def test_deep_forest_reruns_for_its_script(demo, tmp_path):
    edited = demo.on_a_copy_of_the_code(tmp_path)
    script = tmp_path / "scripts/deep_forest.py"
    script.write_text(script.read_text() + "# edited\n")
    assert {job.wildcards.get("model") for job in edited.planned()} == {"deep_forest", None}


def test_snakemakes_report_has_every_figure_with_a_caption(demo, tmp_path):
    demo.run("--report", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    figures = list(demo.results.glob("figures/*.png"))
    assert len(figures) > 10
    for figure in figures:
        assert base64.b64encode(figure.read_bytes()).decode() in page
    captions = re.findall(r'"caption": "(.*?)",', page)
    assert len(captions) == len(figures)
    assert all(len(caption.split()) > 5 for caption in captions)
