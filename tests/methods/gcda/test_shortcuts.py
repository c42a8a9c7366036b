"""The quicker ways through the inner folds, against plain refits and against libsvm."""

import numpy as np
import pytest
from sklearn.svm import SVC

from graphdx.methods.feature_graphs.edges import adjacency
from graphdx.methods.gcda.linear import LinearGCDA
from graphdx.methods.gcda.quadratic import QuadraticGCDA
from graphdx.methods.gcda.rda import RDA
from graphdx.methods.gcda.smo import svm_path
from graphdx.methods.gcda.tuning import fit_tuned


def drawn(samples, features, classes=2):
    rng, labels = np.random.default_rng(0), np.arange(samples) % classes
    X = rng.normal(size=(samples, features)) + np.outer(labels, rng.normal(0, 0.2, features))
    graphs = [adjacency(rng.integers(features, size=(features, 2)), features) for _ in range(2)]
    return X, labels, np.arange(samples) // classes % 3, graphs


def assert_scores_are_refits(method, X, labels, folds, tolerance):
    found = fit_tuned(method, X, labels, folds)[1].scores[folds == 0]
    expected = method.fit(X[folds > 0], labels[folds > 0], method.settings).decide(X[folds == 0])
    np.testing.assert_array_less(np.abs(found - expected) / expected.std(axis=0), tolerance)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("oddity", ["none", "rare", "offset", "marker", "outlier"])
def test_wide_folds_equal_refits(oddity, classes):
    X, labels, folds, graphs = drawn(30, 120, classes)
    X[:, 0] = 0.1
    X[:, 1] = {
        "none": X[:, 1],
        "rare": np.arange(30) == 0,
        "offset": 1e6 + X[:, 1],
        "marker": labels + 1e-6 * X[:, 1],
        "outlier": X[:, 1] + 1e9 * (np.arange(30) == 0),
    }[oddity]
    assert_scores_are_refits(LinearGCDA(graphs[0]), X, labels, folds, 1e-7)


@pytest.mark.parametrize("shape", [(210, 400), (330, 200)])
@pytest.mark.parametrize("weight", [1, 1e6])
def test_single_precision_does_not_show_in_the_folds_scores(shape, weight):
    X, labels, folds, graphs = drawn(*shape)
    graphs = [weight * graph for graph in graphs]
    for method in (LinearGCDA(graphs[0]), QuadraticGCDA(*graphs), RDA()):
        assert_scores_are_refits(method, X * weight**0.5, labels, folds, 2e-3)


@pytest.mark.parametrize("features", [3, 200])
def test_the_path_is_libsvms_whether_or_not_the_classes_separate(features):
    X, labels, folds, _ = drawn(90, features)
    X[1], kept, costs = X[4], folds < 2, np.array([1, 1e-4, 30, 0.02])
    kernel = (X @ X.T).astype(np.float32)
    duals, intercepts = svm_path(kernel, labels == 1, kept, costs, 1e-7)
    for margins, cost in zip((kernel @ duals + intercepts).T, costs, strict=True):
        machine = SVC(C=cost, kernel="precomputed", tol=1e-7)
        machine.fit(kernel[kept][:, kept], labels[kept])
        np.testing.assert_allclose(margins, machine.decision_function(kernel[:, kept]), atol=1e-4)


def test_one_class_alone_is_called_everywhere():
    duals, intercepts = svm_path(np.eye(3), np.arange(3) == 0, np.arange(3) > 0, np.ones(1))
    assert not duals.any()
    assert intercepts == [-1]
