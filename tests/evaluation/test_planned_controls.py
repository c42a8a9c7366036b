"""A control that cannot apply gets no job, and the report still says why."""

import numpy as np
import pandas as pd
import pytest
from lab_files import planted, table_rows, write_cohort, write_rows

import graphdx
from graphdx.cli import run
from graphdx.cli.main import main
from graphdx.core.config import checked, merged, read_yaml, shipped
from graphdx.evaluation.plan import Plan

VALUES, SAMPLES, FEATURES = planted(24)
SHARES = VALUES / VALUES.sum(axis=1, keepdims=True)


def planned(config):
    return {each.model for each in Plan(checked(merged(shipped(), config))).runs}


@pytest.mark.parametrize(
    ("values", "sites", "controls"),
    [(VALUES, "aab", {"depth", "site"}), (SHARES, "aab", {"site"}), (VALUES, "aaa", {"depth"})],
)
def test_the_command_plans_the_controls_that_apply(tmp_path, monkeypatch, values, sites, controls):
    files = write_cohort(tmp_path, place=list(sites) * 8)
    write_rows(files["table"], table_rows(values, SAMPLES, FEATURES))
    monkeypatch.setattr(run, "_carry_out", lambda *_: False)
    command = ["run", "--table", str(files["table"]), "--samples", str(files["samples"])]
    command += ["--label", "dx", "--case", "ill", "--site", "place", "--models", "logistic"]
    main([*command, "--out", str(tmp_path / "out")])
    assert planned(read_yaml(tmp_path / "out/graphdx-work/config.yaml")) == {"logistic", *controls}


@pytest.mark.parametrize(("continuous", "controls"), [(False, {"gcda", "gcda-empty"}), (True, ())])
def test_a_graph_is_tested_only_on_classes(continuous, controls):
    entry = {"table": "t.tsv", "graph": "g.tsv", "continuous": continuous}
    config = {**shipped("own_cohort"), "cohorts": {"cohort": entry}, "models": ["logistic"]}
    assert planned(config) == {"logistic", "depth", *controls}


def test_the_report_gives_the_reasons(tmp_path, monkeypatch):
    monkeypatch.setattr("graphdx.evaluation.importance.IMPORTANCE_SPLITS", 2)
    table, labels = pd.DataFrame(SHARES, SAMPLES, FEATURES), pd.Series(np.arange(24) % 2, SAMPLES)
    options = {"cohort": pd.Series("one", SAMPLES), "splits": 2, "progress": False}
    results = graphdx.compare(table, labels, models=["logistic"], **options)
    page = results.report(tmp_path).read_text()
    assert {each.model for each in results._plan.runs} == {"logistic"}
    assert "does not hold read counts" in page and "has the same cohort" in page
