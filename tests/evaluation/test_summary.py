"""summary.tsv of the target `scores`."""

import numpy as np
import pandas as pd

from graphdx.evaluation.scoring import summary


def test_cohorts_of_different_tasks_each_get_their_own_score():
    run = {"protocol": "leak_free", "model": "logistic", "split": [0, 1], "n_train": 70}
    run |= {"n_test": 15, "subjects": 15, "independent": False}
    binary = pd.DataFrame(run | {"dataset": "ill", "auc": [0.7, 0.9]})
    continuous = pd.DataFrame(run | {"dataset": "age", "r2": [0.1, 0.3], "mae": 2.0})
    declined = pd.DataFrame(columns=["dataset", "protocol", "model", "reason"])
    rows = summary({"scores": pd.concat([binary, continuous]), "declined": declined})
    assert list(rows["dataset"]) == ["ill", "age"]
    np.testing.assert_allclose(rows[["auc", "r2"]], [[0.8, np.nan], [np.nan, 0.2]])
