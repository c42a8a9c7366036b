import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency, t
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score, roc_auc_score

from graphdx.core.cohort import MAIN, Cohort
from graphdx.core.table import Table
from graphdx.core.target import Target
from graphdx.evaluation.comparison import ranking
from graphdx.evaluation.confounders import Association
from graphdx.evaluation.suspects import Suspect
from graphdx.report.cohort import curves
from graphdx.report.feature_names import short_name

RNG = np.random.default_rng(0)
LABELS = np.arange(100) % 2
SCORES = 1 / (1 + np.exp(RNG.normal(size=100) - LABELS))


def test_repeating_subjects_does_not_make_an_association_significant():
    counts = np.array([[40, 30, 30], [30, 30, 40]])
    labels, level = np.repeat(np.indices(counts.shape).reshape(2, -1), counts.ravel(), axis=1)
    for repeats in (1, 6):
        subject = np.repeat(np.arange(200), repeats)
        names = subject.astype(str)
        cohort = Cohort(
            tables={MAIN: Table("expression", subject[:, None], names[:1])},
            samples=names,
            target=Target(labels[subject]),
            subjects=names,
        )
        expected = chi2_contingency(counts).pvalue
        p, _ = Association(cohort, 0).test(Suspect("site", level[subject].astype(str)))
        assert p == pytest.approx(expected, abs=0.05)


def test_the_ranking_tests_paired_differences_with_the_correction():
    shared, gaps = RNG.normal(0.7, 0.1, 10), RNG.normal([[0.1], [0.02]], 0.02, (2, 10))
    aucs = {"far": shared - gaps[0], "best": shared, "near": shared - gaps[1]}
    scores = pd.DataFrame(aucs).rename_axis("split").reset_index()
    table = ranking(scores.melt("split", None, "model", "auc").assign(n_train=70, n_test=15))
    errors = np.sqrt(gaps.var(axis=1, ddof=1) * (1 / 10 + 15 / 70))
    far, near = 2 * t.sf(gaps.mean(axis=1) / errors, 9)
    assert table["model"].tolist() == ["best", "near", "far"]
    assert table["p_holm"].tolist() == pytest.approx([np.nan, near, 2 * far], nan_ok=True)


def test_the_curves_agree_with_scikit_learn():
    across, up = curves.roc(LABELS, SCORES)
    assert np.trapezoid(up, across) == pytest.approx(roc_auc_score(LABELS, SCORES), abs=0.011)
    _, precision = curves.precision_recall(LABELS, SCORES)
    assert precision[1:].mean() == pytest.approx(average_precision_score(LABELS, SCORES))
    shares, predicted = calibration_curve(LABELS, SCORES, n_bins=5, strategy="quantile")
    np.testing.assert_allclose(curves.calibration(LABELS, SCORES), (predicted, shares))


@pytest.mark.parametrize(
    ("feature", "lineage", "expected"),
    [
        ("k__Bacteria|s__Parvimonas_micra", "k__Bacteria;s__Parvimonas_micra", "Parvimonas micra"),
        ("12", "k__Bacteria; g__Blautia; s__", "12 (Blautia)"),
        ("12", "g__Blautia;s__obeum", "12 (Blautia obeum)"),
        ("ACGT" * 60, "Bacteria;Blautia", "ACGTACGTAC… (Blautia)"),
        ("TP53", "", "TP53"),
    ],
)
def test_short_names(feature, lineage, expected):
    assert short_name(feature, lineage) == expected


def test_a_hyphenated_genus_is_not_named_twice():
    assert short_name("Escherichia-Shigella", "g__Escherichia-Shigella") == "Escherichia-Shigella"
