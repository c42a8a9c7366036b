import subprocess
import sys

import numpy as np
import pytest
from scipy.stats import kstest
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from graphdx.methods.trees.growing import bootstrap, grow
from graphdx.models.flat_forest import Forest


def table(samples, features, classes):
    """Dense, mostly zero and heavily tied columns."""
    rng = np.random.default_rng(samples)
    values = rng.normal(size=(samples, features))
    score = values[:, :3].sum(axis=1) + rng.normal(size=samples)
    values[:, 1::3] = np.maximum(values[:, 1::3], 0.5)
    values[:, 2::3] = values[:, 2::3].round()
    if classes:
        score = np.digitize(score, np.quantile(score, np.arange(1, classes) / classes))
    return values.round(4).astype(np.float32), score


def predict(trees, values):
    return Forest(None, *trees).vote(values)


def one_tree(classes, **settings):
    if classes:
        return DecisionTreeClassifier(criterion="entropy", **settings)
    return DecisionTreeRegressor(**settings)


def impurity(labels, weights, classes):
    if not classes:
        return weights @ (labels - np.average(labels, weights=weights)) ** 2
    counts = np.bincount(labels, weights)
    return -counts[counts > 0] @ np.log2(counts[counts > 0] / counts.sum())


@pytest.mark.parametrize("classes", [0, 2, 4])
def test_with_all_features_every_split_is_as_good_as_scikit_learns(classes):
    values, labels = table(200, 6, classes)
    weights = bootstrap(1, 200, np.random.default_rng(0))[0]
    tree = grow(values, labels, weights[None], 0, classes, tried=6)
    reached = {0: np.flatnonzero(weights)}
    for node, column in enumerate(tree.feature):
        rows = reached[node]
        encoded = np.eye(classes)[labels[rows]] if classes > 2 else labels[rows]
        assert tree.means[node] == pytest.approx(np.average(encoded, 0, weights[rows]))
        assert (tree.left[node] == -1) == (np.ptp(labels[rows]) == 0)
        if tree.left[node] == -1:
            continue
        goes_left = values[rows, column] <= tree.threshold[node]
        sides = rows[goes_left], rows[~goes_left]
        reached[tree.left[node]], reached[tree.right[node]] = sides
        gap = float(values[sides[0], column].max()), float(values[sides[1], column].min())
        assert tree.threshold[node] == pytest.approx(np.mean(gap))
        stump = one_tree(classes, max_depth=1).fit(values[rows], labels[rows], weights[rows]).tree_
        least = stump.impurity[1:] @ stump.weighted_n_node_samples[1:]
        ours = sum(impurity(labels[each], weights[each], classes) for each in sides)
        assert ours == pytest.approx(least, abs=1e-9)


@pytest.mark.parametrize("samples", [5_000, 70_000])
def test_a_long_column_is_cut_where_scikit_learn_cuts_it(samples):
    values = np.random.default_rng(0).permutation(samples)[:, None]
    labels = np.digitize(values[:, 0], np.array([0.1, 0.5, 0.97]) * samples) % 2
    ours = grow(values, labels, np.ones((1, samples), int), 0, 2)
    theirs = one_tree(2).fit(values, labels).tree_
    assert sorted(ours.threshold[ours.left > 0]) == sorted(theirs.threshold[theirs.feature == 0])


@pytest.mark.parametrize(
    ("classes", "extra", "library"),
    [
        (2, False, RandomForestClassifier(criterion="entropy")),
        (3, False, RandomForestClassifier(criterion="entropy")),
        (0, False, RandomForestRegressor(max_features="sqrt")),
        (2, True, ExtraTreesClassifier(criterion="entropy")),
        (3, True, ExtraTreesClassifier(criterion="entropy")),
        (0, True, ExtraTreesRegressor(max_features="sqrt")),
    ],
)
def test_a_forest_differs_from_scikit_learns_as_two_seeds_do(classes, extra, library):
    values, labels = table(400, 16, classes)
    values[:, 10:] = 0  # which count as tried
    known, count = (values[:80], labels[:80]), 250
    library.set_params(n_estimators=count, random_state=0).fit(*known)
    theirs = library.predict_proba(values) if classes else library.predict(values)

    def ours(seed):
        rng = np.random.default_rng(seed)
        weights = np.ones((count, 80), int) if extra else bootstrap(count, 80, rng)
        return grow(*known, weights, seed, classes, extra)

    first, second = predict(ours(0), values), predict(ours(1), values)
    apart = np.std(first - (theirs[:, 1] if classes == 2 else theirs))
    assert apart < 1.25 * np.std(first - second)
    nodes = sum(each.tree_.node_count for each in library.estimators_)
    assert len(ours(0).left) == pytest.approx(nodes, rel=0.04)
    assert (predict(ours(0), values) == first).all()


def test_an_extra_trees_threshold_is_uniform_over_the_nodes_range():
    values = np.array([[2.0], [2.1], [6.0], [99.0]])
    trees = grow(values, np.array([0, 1, 0, 1]), np.tile([1, 1, 1, 0], (500, 1)), 0, 2, extra=True)
    assert kstest(trees.threshold[trees.roots], "uniform", (2, 4)).pvalue > 0.01


@pytest.mark.parametrize("extra", [False, True])
def test_the_search_goes_on_until_a_feature_varies_and_ends_if_none_does(extra):
    values = np.zeros((4, 100))
    values[3, 57] = 1
    trees = grow(values, np.array([0, 0, 1, 1]), np.ones((5, 4), int), 0, 2, extra)
    assert (trees.feature[trees.roots] == 57).all()
    assert predict(trees, values) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 1])


@pytest.mark.parametrize(
    ("values", "labels", "weights"),
    [
        ([0, np.nan], [0, 1], [1, 1]),
        ([0, 1], [0, -1], [1, 1]),
        ([0, 1], [0, 2], [1, 1]),
        ([0, 1], [0, 1], [0, 0]),
        ([0, 1], [0, 1], [1, 0.5]),
        ([0, 1], [0, 1], [1, 1, 1]),
    ],
)
def test_what_the_compiled_code_cannot_take_is_refused(values, labels, weights):
    with pytest.raises(ValueError, match="must"):
        grow(np.c_[values], np.array(labels), np.array([weights]), 0, 2)


@pytest.mark.parametrize(("module", "slow"), [("out_of_bag", "sklearn"), ("flat_forest", "numba")])
def test_growing_needs_no_scikit_learn_and_predicting_no_numba(module, slow):
    code = f"import sys, graphdx.models.{module}; sys.exit({slow!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
