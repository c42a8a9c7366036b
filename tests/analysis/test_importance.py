from dataclasses import replace

import numpy as np
import pytest

from graphdx.analysis.importance import feature_importance, permutation_importance
from graphdx.data.simulate import simulate_microbiome
from graphdx.models.forest import fit_random_forest
from graphdx.models.problem import pose
from graphdx.splitting.splits import monte_carlo_split


def test_walking_paths_again_equals_predicting_on_permuted_columns():
    cohort = simulate_microbiome(subjects=80, features=12)
    split = monte_carlo_split(0, cohort.labels, cohort.subjects, 0, 0.3, 0)
    problem = pose(cohort, split)
    forest = fit_random_forest(problem).predictor
    forest = replace(forest, roots=forest.roots[:10])
    features, labels = problem.features[split.test], cohort.labels[split.test]
    rng = np.random.default_rng(0)
    donors = np.array([rng.permutation(len(labels)) for _ in forest.roots])

    def balanced_accuracy(tree, table):
        vote = replace(forest, roots=forest.roots[[tree]]).vote(table)
        return (vote[labels == 1].mean() + 1 - vote[labels == 0].mean()) / 2

    expected = np.zeros((10, 12))
    for tree, column in np.ndindex(expected.shape):
        permuted = features.copy()
        permuted[:, column] = features[donors[tree], column]
        expected[tree, column] = balanced_accuracy(tree, features) - balanced_accuracy(
            tree, permuted
        )
    found = permutation_importance(forest, features, labels, donors)
    assert found == pytest.approx(expected.mean(axis=0), abs=1e-12)


def test_planted_biomarkers_rank_first_with_their_direction():
    cohort = simulate_microbiome()
    side = {"up": "cases", "down": "controls"}
    planted = zip(cohort.features, cohort.annotations["planted"], strict=True)
    expected = {feature: side[change] for feature, change in planted if change}
    table = feature_importance(cohort).set_index("feature")
    assert table["higher_in"].head(len(expected)).to_dict() == expected
    assert table["in_top_ten"].head(len(expected)).min() > 0.5 > table["in_top_ten"].iloc[12:].max()
