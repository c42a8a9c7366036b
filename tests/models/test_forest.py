import numpy as np
import pytest
from planted import planted
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from graphdx.core.splits import monte_carlo_split
from graphdx.models.forest import fit_random_forest
from graphdx.models.problem import pose


@pytest.mark.parametrize("task", ["binary", "multiclass", "continuous"])
def test_the_model_is_scikit_learns_up_to_the_seed(task):
    cohort = planted(task)
    split = monte_carlo_split(0, cohort.target.strata, cohort.subjects, 0.15, 0.3, 0)
    problems = pose(cohort, split, 0), pose(cohort, split, 1)
    first, second = (fit_random_forest(each).predictor.predict(cohort.values) for each in problems)
    features = problems[0].features
    known = features[split.train], cohort.labels[split.train]
    if task == "continuous":
        library = RandomForestRegressor(200, max_features="sqrt", random_state=0)
        theirs = library.fit(*known).predict(features)
    else:
        library = RandomForestClassifier(200, criterion="entropy", random_state=0)
        theirs = library.fit(*known).predict_proba(features)[:, 1 if task == "binary" else ...]
    assert np.linalg.norm(first - theirs) < 1.3 * np.linalg.norm(first - second)
