import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import roc_auc_score

from graphdx.core.cohort import MAIN, Cohort
from graphdx.core.table import Table
from graphdx.core.target import Target
from graphdx.evaluation import permutation
from graphdx.evaluation.relabelling import Relabelling, permutation_p
from graphdx.evaluation.ridge import predictor
from graphdx.methods.left_out import left_out_scores


def study(sizes, sick, rng, effect=0.0):
    """Samples that nearly repeat their subject, which would fool a permutation of samples."""
    subject = np.repeat(np.arange(len(sizes)), sizes)
    labels = np.asarray(sick, dtype=int)[subject]
    values = rng.normal(size=(len(sizes), 4))[subject] + rng.normal(0, 0.1, (len(subject), 4))
    samples = np.arange(len(subject)).astype(str)
    values += effect * labels[:, None]
    return Cohort(
        tables={MAIN: Table("expression", values, np.array(list("abcd")))},
        samples=samples,
        target=Target(labels),
        subjects=subject.astype(str),
    )


def p_of(cohort, permutations, seed=0):
    scores = permutation.permutation_scores(cohort, permutations, seed)["auc"].to_numpy()
    return permutation_p(scores[0], scores[1:])


def test_p_counts_ties_and_the_observed_labels():
    assert permutation_p(0.7, np.array([0.5, 0.7, 0.9])) == 3 / 4
    assert permutation_p(1.0, np.array([0.5, 0.7, 0.9])) == 1 / 4


def test_the_test_keeps_its_size_with_unequal_subjects():
    rng = np.random.default_rng(0)
    sick = np.arange(30) < 15
    p = [p_of(study(rng.integers(1, 3 + 4 * sick), sick, rng), 4, seed) for seed in range(250)]
    # With four permutations p is uniform on fifths. The bounds are three standard errors.
    assert np.mean(np.array(p) <= 0.2) == pytest.approx(0.2, abs=0.076)
    assert np.mean(p) == pytest.approx(0.6, abs=0.054)


def test_signal_is_found_when_only_cases_are_followed_up():
    sick = np.arange(40) < 20
    assert p_of(study(np.where(sick, 5, 1), sick, np.random.default_rng(0), 2), 19) == 0.05


def test_subjects_trade_whole_labels_with_their_equals():
    rng = np.random.default_rng(0)
    cohort = study(np.tile([1, 2, 3], 20), np.arange(60) < 30, rng)
    design = Relabelling.of(cohort.target, cohort.subjects, rng)
    assert len(design.rows) == len(cohort.labels)
    drawn, sizes = cohort.labels[design.draw(1, rng)[1]], np.bincount(design.subject)
    assert set(np.bincount(design.subject, drawn) / sizes) == {0, 1}
    assert np.bincount(sizes[design.subject], drawn).tolist() == [0, 10, 20, 30]
    assert (drawn != cohort.labels).any()


def test_a_subject_with_both_labels_shuffles_its_own():
    rng = np.random.default_rng(0)
    labels = np.tile([0, 1], 20)
    design = Relabelling.of(Target(labels), np.repeat(np.arange(20), 2).astype(str), rng)
    drawn = labels[design.draw(200, rng)[1:]]
    assert (drawn.reshape(200, 20, 2).sum(axis=2) == 1).all()
    assert drawn.mean(axis=0) == pytest.approx(0.5, abs=0.13)


def test_the_closed_forms_agree_with_refitting():
    rng = np.random.default_rng(0)
    features, labels = rng.normal(size=(30, 5)), rng.normal(size=(30, 2))
    kernel, subject = features @ features.T + np.eye(30), rng.permutation(30) % 12
    train, test = np.flatnonzero(subject != 3), np.flatnonzero(subject == 3)

    def refitted(y):
        return KernelRidge(alpha=1).fit(features[train], y).predict(features[test])

    assert left_out_scores(kernel, labels, subject)[test] == pytest.approx(refitted(labels[train]))
    centred = refitted(labels[train] - labels[train].mean(axis=0))
    assert predictor(kernel, train, test) @ labels[train] == pytest.approx(centred)


def test_the_scores_of_many_labellings_agree_with_scikit_learn_and_scipy():
    labels, scores = np.random.default_rng(0).normal(size=(2, 40, 1, 1)).round(1)
    y, s = labels.ravel(), scores.ravel()
    assert permutation._leads(labels, scores, "auc") == pytest.approx(roc_auc_score(y > 0, s) - 0.5)
    assert permutation._leads(labels, scores, "spearman") == pytest.approx(spearmanr(y, s)[0])
