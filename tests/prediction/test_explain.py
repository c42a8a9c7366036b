from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from saved_runs import cohort_from, predict, save_run
from sklearn.ensemble import RandomForestRegressor

from graphdx.core.errors import InputError
from graphdx.core.link import Link
from graphdx.core.preprocessing import Preprocessing
from graphdx.core.target import Target
from graphdx.models.estimator_arrays import flat_forest
from graphdx.models.saved import load_model

MODELS = ["logistic", "step_logistic", "random_forest", "xgboost", "svm", "mlp"]
MODELS += ["extra_trees", "rank_logistic", "stack"]
RNG = np.random.default_rng(0)
GENES = pd.DataFrame(RNG.normal(8, 1, (130, 12))).add_prefix("g").add_prefix("s", axis=0)
NEW, CAUSE = GENES[120:], GENES["g3"].to_numpy()[:120] + RNG.normal(0, 0.2, 120)
TARGETS = {
    "binary": Target(1 * (CAUSE > 8)),
    "multiclass": Target(np.digitize(CAUSE, [7.6, 8.4]), "multiclass", ("a", "b", "c")),
    "continuous": Target(100 * CAUSE, "continuous", ()),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    @cache
    def of(task):
        cohort = replace(cohort_from(GENES[:120], CAUSE, "expression"), target=TARGETS[task])
        models = MODELS
        if task == "binary":
            cohort = replace(cohort, covariates={"age": CAUSE + RNG.normal(0, 0.2, 120)})
            models = [*MODELS, "gcda_quadratic-empty", "combined"]
        return save_run(tmp_path_factory.mktemp(task), cohort, models, 1)

    return of


def loaded(folder, name):
    return load_model(folder / f"models/own/{name}.npz")


@pytest.mark.parametrize(
    ("task", "name"),
    [(task, name) for task in TARGETS for name in MODELS] + [("binary", "gcda_quadratic-empty")],
)
def test_contributions_add_up_and_name_the_planted_gene(run, task, name):
    model, of = loaded(run(task), name), "c" if task == "multiclass" else None
    table, expected = model.explain(NEW, of=of), model.predict(NEW).reshape(len(NEW), -1)[:, -1]
    single_precision = name in ("xgboost", "stack")
    assert table.sum(axis=1).tolist() == pytest.approx(
        expected, abs=(2e-5 if single_precision else 1e-8) * model.spread
    )
    assert table.drop(columns="baseline").abs().mean().idxmax() == "g3"
    assert np.corrcoef(table["g3"], NEW["g3"])[0, 1] > 0.5
    pd.testing.assert_frame_equal(model.explain(NEW[4:5], of=of), table[4:5], atol=1e-9)


@pytest.mark.parametrize("task", TARGETS)
def test_ridge_gives_its_integrated_gradients(run, task):
    model, of = loaded(run(task), "logistic"), "c" if task == "multiclass" else None
    mean, sample = GENES[:120].mean().to_numpy(), NEW.to_numpy()[0]
    path, step = mean + np.outer((np.arange(2000) + 0.5) / 2000, sample - mean), 1e-5
    slopes = [
        (model.predict(path + step * way) - model.predict(path - step * way)).mean(axis=0)
        for way in np.eye(12)
    ]
    expected = np.reshape(slopes, (12, -1))[:, -1] / (2 * step) * (sample - mean)
    assert model.explain(NEW, of=of).iloc[0, 1:].tolist() == pytest.approx(expected, abs=1e-5)


def test_a_forest_follows_scikit_learns_paths():
    view = Preprocessing.fit(GENES[:120].to_numpy(), "expression", "log", 12)
    grown = RandomForestRegressor(5, random_state=0).fit(view.apply(GENES[:120].to_numpy()), CAUSE)
    sample, expected = NEW.to_numpy()[:1], np.zeros(12)
    for each in grown.estimators_:
        path = np.sort(each.decision_path(view.apply(sample)).indices)
        np.add.at(
            expected, each.tree_.feature[path[:-1]], np.diff(each.tree_.value[path, 0, 0]) / 5
        )
    forest = flat_forest(view, [each.tree_ for each in grown.estimators_], Link("continuous"))
    assert forest.contributions(sample).parts.ravel() == pytest.approx(expected)


def test_a_covariate_is_one_column(run):
    model, sheet = loaded(run("binary"), "combined"), pd.DataFrame({"age": NEW["g3"]})
    table = model.explain(NEW, sheet)
    assert table.sum(axis=1).tolist() == pytest.approx(model.predict(NEW, sheet))
    assert np.corrcoef(table["age"], sheet["age"])[0, 1] > 0.7


@pytest.mark.parametrize("task", TARGETS)
def test_the_command_adds_columns_that_add_up_as_printed(run, task):
    given = pd.concat([NEW, 0 * NEW[:1].rename(index={"s120": "blank"})])
    plain, table = (predict(run(task), given, *more).answers for more in ([], ["--explain"]))
    pd.testing.assert_frame_equal(table[plain.columns], plain)
    assert list(table)[: plain.shape[1]] == list(plain)
    assert table.iloc[-1, plain.shape[1] :].isna().all()
    answer = table["prediction" if task == "continuous" else "probability"][:-1]
    parts = table[:-1].filter(regex="baseline|contribution|other")
    assert parts.shape[1] == 7
    assert parts.sum(axis=1).tolist() == pytest.approx(answer.tolist(), abs=1e-9)
    assert table["value_1"][0] == pytest.approx(NEW[table["feature_1"][0]].iloc[0])
    alone = predict(run(task), NEW[:1], "--explain").answers
    pd.testing.assert_frame_equal(alone, table[:1], check_dtype=False, check_exact=True)


def test_what_cannot_be_explained_is_said(run):
    model = loaded(run("binary"), "logistic")
    with pytest.raises(InputError, match=r"cannot be explained.*--model"):
        replace(model, fitted=SimpleNamespace(predict=model.predict)).explain(NEW.to_numpy())
    with pytest.raises(InputError, match="Choose from: 'a'"):
        loaded(run("multiclass"), "logistic").explain(NEW, of="d")
