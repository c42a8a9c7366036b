from dataclasses import replace

import numpy as np
import pytest
from in_memory import own, runner
from scipy.special import expit, logit, softmax
from sklearn.metrics import recall_score

from graphdx.core.metrics import called_classes
from graphdx.core.splits import Split
from graphdx.core.target import Target
from graphdx.data.simulate import simulate_microbiome
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.thresholds import calls_of, choose_threshold, scores_at_threshold
from graphdx.models.predictions import SplitPredictions
from graphdx.report.call_finding import calls

NONE = np.array([], int)


def chosen(labels, probability, **target):
    rows = np.arange(len(labels))
    predicted = SplitPredictions(0, list(probability), [], {})
    return choose_threshold(
        Target(labels, **target), [Split(0, rows, rows, NONE, NONE)], [predicted]
    )


@pytest.mark.parametrize("share", [0.05, 0.5, 0.85])
@pytest.mark.parametrize("slope", [0.02, 1, 4], ids=["timid", "calibrated", "overconfident"])
def test_the_threshold_lies_midway_between_two_like_classes(share, slope):
    rng = np.random.default_rng(0)
    labels = 1 * (rng.random(20_000) < share)
    scores = rng.normal(2 * labels - 1)
    threshold = chosen(labels, expit(slope * scores + logit(share)))
    assert (logit(threshold) - logit(share)) / slope == pytest.approx(0, abs=0.06)


def test_two_cases_among_a_dozen_still_balance_the_errors():
    rng, labels = np.random.default_rng(0), np.array([1] * 2 + [0] * 10)
    cuts = np.array([logit(chosen(labels, expit(rng.normal(2 * labels) - 4))) for _ in range(200)])
    assert np.mean(cuts + 4) == pytest.approx(1, abs=0.1)
    # The mean of two cases has an SD of 0.71, and a midpoint half of that.
    assert np.std(cuts) < 0.45


def test_without_a_validation_case_it_is_the_training_share():
    target, split = Target(np.array([1, 0, 0, 0, 0])), Split(0, np.arange(4), [4], NONE, NONE)
    assert choose_threshold(target, [split], [SplitPredictions(0, [0.9], [], {})]) == 0.25


@pytest.mark.parametrize("probability", [[0, 0, 1, 1], [0, 0, 0.005, 0.01], [0.3, 0.3, 0.4, 0.4]])
def test_classes_that_are_apart_are_called_rightly(probability):
    probability, labels = np.array(probability), np.array([0, 0, 1, 1])
    assert called_classes(probability, chosen(labels, probability)).tolist() == [0, 0, 1, 1]


def test_a_rare_class_of_three_is_called():
    rng, shares = np.random.default_rng(0), np.array([0.8, 0.17, 0.03])
    labels = rng.choice(3, 9000, p=shares)
    probability = softmax(rng.normal(np.eye(3)[labels]) + np.log(shares), axis=1)
    threshold = chosen(labels, probability, task="multiclass", classes=("a", "b", "c"))
    assert recall_score(labels, probability.argmax(axis=1), average=None)[2] < 0.1
    recalls = recall_score(labels, called_classes(probability, threshold), average=None)
    assert recalls.min() > 0.55


@pytest.fixture(scope="module")
def made():
    return runner(simulate_microbiome(features=20, effect=2), ["logistic"], 3)


def test_scores_are_scikit_learns_at_a_threshold_that_test_samples_do_not_move(made):
    target, split = made.cohorts["own"].target, made.all_splits("own", "leak_free")[0]
    predicted = made.predictions(own("logistic")).splits[0]
    blind = replace(predicted, test=[])
    threshold = choose_threshold(target.hiding(split.test), [split], [blind])
    truth, called = target.values[split.test], np.array(predicted.test) > threshold
    assert scores_at_threshold(target, split, calls_of(target, split, predicted)) == pytest.approx(
        {
            "sensitivity": recall_score(truth, called),
            "specificity": recall_score(truth, called, pos_label=0),
            "majority_accuracy": truth.mean(),
        }
    )


def test_the_verdict_sets_them_beside_calling_the_majority(made):
    results = made.results()
    text = calls(Diagnosis(results, "own", ["logistic"], 0)).text
    by_sample = results.predictions.query("label == 1").groupby("sample_id")["called"].mean()
    assert f"sensitivity of {by_sample.mean():.2f}" in text
    assert f"a case would give an accuracy of {results.cohort('own').labels.mean():.2f}" in text
