import numpy as np
import pandas as pd
import pytest

from graphdx import compare
from graphdx.cli import run
from graphdx.cli.main import main


def study(samples, cases):
    rng = np.random.default_rng(0)
    ids = pd.Index([f"S{each}" for each in range(samples)], name="sample_id")
    table = pd.DataFrame(rng.normal(size=(samples, 12)), ids).add_prefix("gene")
    return table, pd.Series(np.where(np.arange(samples) < cases, "ill", "well"), ids, name="state")


@pytest.mark.parametrize(
    ("samples", "cases", "asked", "expected"),
    [(2000, 200, None, 7), (2000, 199, None, 20), (1999, 900, None, 20), (2000, 900, 20, 20)],
)
def test_a_large_cohort_is_tested_once_unless_more_is_asked_for(
    samples, cases, asked, expected, tmp_path, monkeypatch
):
    table, labels = study(samples, cases)
    compared = compare(table, labels, case="ill", models=["logistic"], splits=asked, progress=False)
    assert len(compared.scores) == expected
    times = compared.predictions["sample_id"].value_counts()
    assert (len(times), set(times)) == (samples, {1} if expected == 7 else {2, 3})

    configs, make = [], run._config
    monkeypatch.setattr(
        run, "command", lambda options: configs.append(make(options, run.given(options)))
    )
    table.join(labels).to_csv(tmp_path / "table.csv")
    options = ["--table", str(tmp_path / "table.csv"), "--label", "state", "--case", "ill"]
    main(["run", *options, *(["--splits", str(asked)] if asked else [])])
    assert configs[0]["splits"] == expected
