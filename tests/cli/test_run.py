"""`graphdx run` on the real workflow, and on a stand-in whose one job does as a test says."""

import subprocess
import sys
import time
from pathlib import Path

import pytest
from lab_files import write_cohort
from workflow_runs import dates

from graphdx.cli import launch, run
from graphdx.cli.main import main
from graphdx.core import layout
from graphdx.core.files import read_tsv

STAND_IN = """
rule all:
    input: "work/ibd/svm"
    output: "report.html", "verdict.txt"
    shell: "cp {input} report.html; cp {input} verdict.txt"

rule train:
    output: "work/{dataset}/{model}"
    log: "logs/train/{dataset}/{model}.log"
    shell: "echo half > {output}; bash ../../job.sh > {log} 2>&1; echo whole > {output}"
"""
WITH_STAND_IN = """
import sys, pathlib, graphdx.cli.launch, graphdx.cli.main, graphdx.cli.run
graphdx.cli.run.published_files = lambda _: ["report.html", "verdict.txt"]
graphdx.cli.launch.ROOT = pathlib.Path.cwd()
sys.exit(graphdx.cli.main.main())
"""
RUN = ["run", "--cores", "1", "--out", "out"]


@pytest.fixture
def job(tmp_path, monkeypatch):
    """The script that the stand-in's job runs."""
    (tmp_path / "Snakefile").write_text(STAND_IN)
    monkeypatch.setattr(launch, "ROOT", tmp_path)
    monkeypatch.setattr(run, "published_files", lambda _: ["report.html", "verdict.txt"])
    monkeypatch.chdir(tmp_path)
    return tmp_path / "job.sh"


def wait_for(happened, process):
    while not happened():
        assert process.poll() is None, "the run ended early"
        time.sleep(0.02)


def test_a_live_run_keeps_its_folder_and_a_killed_one_frees_it(job, capsys):
    job.write_text("touch ../../started; sleep 600")
    with subprocess.Popen([sys.executable, "-c", WITH_STAND_IN, *RUN]) as first:
        try:
            wait_for(Path("started").exists, first)
            assert main(RUN) == 2
            assert "Another graphdx run is using out" in capsys.readouterr().err
        finally:
            first.kill()
    # The sleeping job holds the lock too, so this shows that it died with its run.
    job.write_text("true")
    assert main(RUN) == 0
    assert Path("out/report.html").read_text() == "whole\n"
    assert capsys.readouterr().out == "whole\n\nReport: out/report.html\n"


def test_a_failed_job_is_named_and_leaves_the_last_results(job, capsys):
    job.write_text("true")
    assert main(RUN) == 0
    Path("out/graphdx-work/work/ibd/svm").unlink()
    Path("out/graphdx-work/report.html").unlink()
    job.write_text("echo fitting; echo no memory; false")
    assert main(RUN) == 1
    message = capsys.readouterr().err
    assert "train (dataset ibd, model svm) failed: no memory" in message
    assert "Its log is out/graphdx-work/logs/train/ibd/svm.log\n" in message
    assert Path("out/report.html").read_text() == "whole\n"


def test_a_users_file_in_the_way_stops_the_run_at_its_start(job, capsys):
    job.write_text("sleep 600")
    Path("out").mkdir()
    Path("out/report.html").write_text("mine")
    assert main(RUN) == 2
    assert "would overwrite 'out/report.html'" in capsys.readouterr().err
    assert Path("out/report.html").read_text() == "mine"


def test_from_files_to_predictions_through_a_kill_and_awkward_names(tmp_path, capsys):
    out = tmp_path / 'Zoë\'s "run" {1} $HOME'
    out.mkdir()
    label, case = "dx {é}", 'l\'ill "{x}"'
    files = write_cohort(out, **{label: ["well", case] * 12, "Centre": ["a", "a", "b"] * 8})
    inputs = {path: path.read_bytes() for path in out.iterdir()}
    command = ["run", "--table", str(files["table"]), "--samples", str(files["samples"])]
    command += ["--label", label, "--case", case, "--models", "logistic", "--splits", "2"]
    command += ["--cores", "1", "--out", str(out)]

    work = out / "graphdx-work"
    with subprocess.Popen([sys.executable, "-m", "graphdx", *command]) as first:
        try:
            wait_for((work / "logs/train").exists, first)
        finally:
            first.kill()
    finished = {path: path.stat().st_mtime_ns for path in work.glob("work/splits/**/*.tsv")}
    assert main(command) == 0
    assert finished
    assert finished == {path: path.stat().st_mtime_ns for path in finished}
    assert inputs == {path: path.read_bytes() for path in inputs}
    assert (out / "report.html").is_file()
    assert "Cases by" in capsys.readouterr().err
    assert read_tsv(out / "scores.tsv")["auc"].tolist() == [1, 1]

    assert main(["predict", str(out), str(files["table"])]) == 0
    calls = [line.split("\t")[2] for line in capsys.readouterr().out.splitlines()[1:]]
    assert calls == ["0", "1"] * 12

    assert main([*command[:-1], str(tmp_path / "unbroken")]) == 0
    for name in (layout.SCORES, layout.GATHERED["predictions"]):
        unbroken = read_tsv(tmp_path / "unbroken/graphdx-work" / name)
        assert read_tsv(work / name).equals(unbroken)


def test_scores_alone_then_the_report_then_other_scores(tmp_path, capsys):
    labels = ["well", "ill"] * 12 + ["ill", "well"] * 6
    files, out = write_cohort(tmp_path, samples=36, dx=labels), tmp_path / "out"
    command = ["run", "--table", str(files["table"]), "--samples", str(files["samples"])]
    command += ["--label", "dx", "--case", "ill", "--splits", "3", "--out", str(out)]
    command += ["--models", "logistic,gcda-kegg"]

    def results():
        return {path.name for path in out.iterdir()} - {layout.WORK}

    assert main([*command, "--scores-only"]) == 0
    assert results() == {"scores.tsv", "predictions.tsv"}
    table = capsys.readouterr().out
    assert f"logistic   {read_tsv(out / 'scores.tsv')['auc'].mean():.3f} [" in table
    assert "gcda-kegg  Skipped. " in table
    predictions = out / layout.WORK / "work/predictions/cohort/leak_free"
    assert {path.name for path in predictions.iterdir()} == {"logistic", "gcda-kegg"}
    assert main(["predict", str(out), str(files["table"])]) == 2
    assert "--scores-only" in capsys.readouterr().err

    alone, trained = {name: (out / name).read_bytes() for name in results()}, dates(predictions)
    assert main(command) == 0
    assert trained.items() < dates(predictions).items()
    assert alone == {name: (out / name).read_bytes() for name in alone}
    assert main([*command, "--scores-only"]) == 0
    assert "report.html" in results() and "earlier" not in results()

    assert main([*command, "--scores-only", "--splits", "4"]) == 0
    assert results() == {"scores.tsv", "predictions.tsv", "earlier"}
    assert len(list(out.glob("earlier/*/report.html"))) == 1

    last = (out / "scores.tsv").read_bytes()
    capsys.readouterr()
    assert main([*command[:-1], "gcda-kegg", "--scores-only", "--splits", "4"]) == 2
    printed = capsys.readouterr()
    assert "No model applies" in printed.err and "  gcda-kegg: " in printed.err
    assert not printed.out and (out / "scores.tsv").read_bytes() == last
