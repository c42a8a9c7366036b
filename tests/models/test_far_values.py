"""Values that float32 cannot hold, as given or once they are scaled."""

import numpy as np
import pandas as pd
import pytest

import graphdx
from graphdx.core.errors import InputError
from graphdx.core.preprocessing import Preprocessing
from graphdx.core.target import Target
from graphdx.evaluation.markers.depth import as_reads, thinned

LABELS = pd.Series(np.arange(60) % 2).rename(lambda row: f"s{row}")
NOISE = np.random.default_rng(0).normal(5, 1, (60, 8))
TABLE = pd.DataFrame(NOISE, LABELS.index, list("abcdefgh")).assign(b=NOISE[:, 1] + 6 * LABELS)
OPTIONS = {"kind": "expression", "splits": 7, "progress": False}


def test_only_an_absurd_value_is_drawn_in():
    view = Preprocessing.fit(np.array([[-1.0], [1.0]]), "expression", "log", 1)
    scaled = view.apply(np.array([[3], [-1e8], [1e40], [-1e300]]))
    assert scaled.ravel().tolist() == [3, -1e8, 1e9, -1e9]


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_held_out_value_far_beyond_its_features_spread_stops_no_model():
    table = TABLE.assign(a=TABLE["a"] * 1e-42)
    table.loc["s5", "a"] = 1
    models = ["mlp", "random_forest", "xgboost", "logistic"]
    results = graphdx.compare(table, LABELS, models=models, **OPTIONS)
    assert set(results.predictions.query("sample_id == 's5'")["model"]) == set(models)
    assert results.predictions["probability"].between(0, 1).all()
    assert results.scores.groupby("model")["auc"].mean().min() > 0.8


@pytest.mark.parametrize("value", [3.4e38, -1e100, 1.7e308])
def test_a_value_past_the_limit_is_refused_with_its_place(value):
    table = TABLE.copy()
    table.loc[["s5", "s6"], "c"] = value
    with pytest.raises(InputError, match=r"'s5'.*'c'.*too large"):
        graphdx.compare(table, LABELS, **OPTIONS)


def test_abundances_too_far_apart_to_be_counts_get_one_detection_limit():
    reads = as_reads(np.array([[1e-25, 0.4, 0.6], [0, 0.25, 0.75]]))
    found = thinned(reads, Target(np.array([0, 1])), seed=0).toarray() > 0
    assert found.tolist() == [[False, True, True]] * 2
