from dataclasses import replace

import numpy as np
import pytest
from planted import planted, posed
from sklearn.linear_model import LogisticRegression, Ridge

from graphdx.core.metrics import auc
from graphdx.core.table import Table
from graphdx.models.rank_logistic import fit_rank_logistic


@pytest.mark.parametrize("task", ["binary", "multiclass", "continuous"])
def test_it_is_the_librarys_ridge_on_steps_at_eight_quantiles(task):
    problem = posed(planted(task))
    features, train = problem.features, problem.split.train
    cuts = np.quantile(features[train], np.arange(1, 16, 2) / 16, axis=0, method="midpoint")
    steps = np.hstack([features > cut + 1e-6 for cut in cuts])
    design = steps / np.sqrt(steps[train].std(axis=0))
    total, labels = design[train].var(axis=0).sum(), problem.labels[train]
    if task == "continuous":
        expected = Ridge(total).fit(design[train], labels).predict(design)
    else:
        library = LogisticRegression(C=3 / total, tol=1e-9, max_iter=1000).fit(
            design[train], labels
        )
        expected = library.predict_proba(design)[:, 1 if task == "binary" else slice(None)]
    predicted = fit_rank_logistic(problem).predictor.predict(problem.cohort.values)
    assert predicted == pytest.approx(expected, rel=1e-3, abs=2e-3)


def test_a_taxon_of_two_samples_leaves_no_cut_and_no_weight():
    cohort = planted("binary")
    values, train = cohort.values.copy(), posed(cohort).split.train
    values[:, :2] = 0
    values[train[:2], 0] = values[train[:3], 1] = 50
    steps = fit_rank_logistic(posed(cohort.with_main(values=values))).predictor
    weights = steps.weights.reshape(steps.cuts.shape)
    assert np.isinf(steps.cuts[:, 0]).all() and not weights[:, 0].any()
    assert weights[:, 1].all()


def test_a_wide_table_of_noise_does_not_drown_a_narrow_one():
    cohort, rng = planted("binary"), np.random.default_rng(0)
    count = len(cohort.samples)
    marker = 3 * cohort.labels[:, None] + rng.normal(size=(count, 1))
    tables = {
        "main": Table("expression", rng.normal(size=(count, 2000)), np.arange(2000).astype(str)),
        "blood": Table("expression", marker, np.array(["marker"])),
    }
    problem = posed(replace(cohort, tables=tables))
    test = problem.split.test
    predicted = fit_rank_logistic(problem).predictor.predict(problem.cohort.values[test])
    assert auc(cohort.labels[test], predicted) > 0.85
