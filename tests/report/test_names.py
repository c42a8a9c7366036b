from dataclasses import replace

import numpy as np
import pytest
from in_memory import runner

from graphdx.core.config import merged, shipped
from graphdx.core.target import Target
from graphdx.data.simulate import simulate_microbiome
from graphdx.evaluation.plan import Plan
from graphdx.models import shortcuts
from graphdx.report.feature_names import feature_labels
from graphdx.report.groups import aim
from graphdx.report.methods.paragraph import methods, methods_text
from graphdx.report.provenance import provenance

COHORT = replace(simulate_microbiome(subjects=42, features=8), factors={}, covariates={})
RANKS = ["k__Bacteria", "p__Firmicutes", "c__Clostridia", "o__Clostridiales", "f__Lachnospiraceae"]


def labels(features):
    values = np.ones((len(COHORT.samples), len(features)))
    cohort = COHORT.with_main(values=values, features=np.array(features), annotations={})
    return list(feature_labels(cohort).values())


@pytest.mark.parametrize("separator", ["|", ";", "; ", "."])
def test_a_lineage_of_any_spelling_is_called_by_its_last_name(separator):
    ends = ["g__Dorea", "s__Dorea_longicatena"], ["g__Blautia", "s__obeum"], ["g__", "s__"]
    found = labels([separator.join([*RANKS, *end]) for end in ends])
    assert found == ["Dorea longicatena", "Blautia obeum", "unclassified Lachnospiraceae"]


def test_what_is_no_lineage_keeps_its_name():
    names = ["Actb", "Hist1h4a-1", "Glucose; fructose", "Taurine (2)", "PWY-5100: pyruvate"]
    assert labels(names) == names


def test_namesakes_are_told_apart_by_their_clades():
    families = "Lachnospiraceae", "Clostridiaceae"
    found = labels([f"k__Bacteria;f__{each};g__Clostridium" for each in families])
    assert found == [f"Clostridium ({each})" for each in families]


def test_no_two_features_share_a_label_even_when_clipped():
    long = ["x" * 60 + middle + "y" * 60 for middle in "abc"]
    found = labels([*long, "g__Dorea", "g__Dorea;", "Dorea #4", "A" * 40, "A" * 41])
    assert len(set(found)) == 8
    assert max(map(len, found)) <= 48


@pytest.mark.parametrize(
    ("table", "title", "expected"),
    [("a/b.tsv", "", "b.tsv"), (["a.tsv", "b.tsv"], "", "a.tsv and 1 more"), ("a", "Us", "Us")],
)
def test_a_study_is_never_just_cohort(table, title, expected):
    own = {"cohorts": {"cohort": {"table": table}}, "title": title}
    assert Plan(merged(merged(shipped(), shipped("own_cohort")), own)).title("cohort") == expected


@pytest.mark.parametrize(
    ("case", "control", "expected"),
    [
        (["CRC"], ["healthy"], "tell CRC from healthy"),
        (["1"], ["0"], "tell relapse 1 from relapse 0"),
        (["CD", "UC"], ["no"], "tell cases (CD or UC) from controls (no)"),
    ],
)
def test_groups_are_named_by_the_sheet(case, control, expected):
    about = {"case": case, "control": control, "label": "relapse"}
    assert aim(replace(COHORT, about=about)) == expected


def paragraph(cohort, folder, splits=7, versions=True, models=("logistic",), **config):
    made = runner(cohort, list(models), splits, **config)
    results = made.results().drawing_in(folder)
    origin = provenance(results, {"own": cohort}, made.plan)
    if not versions:
        origin["made_with"][0]["versions"] = {}
    return methods_text(methods(results, made.plan, origin)), results


def test_the_methods_give_the_splits_that_were_drawn(tmp_path):
    text, results = paragraph(COHORT, tmp_path, 9, seed=3, features={"max_features": 5})
    tested = results.predictions["sample_id"].value_counts()
    assert f"tested {tested.min()} or {tested.max()} times" in text
    assert f"cases (n = {COHORT.labels.sum()})" in text
    assert all(each in text for each in ("5 most variable", "seed 3", np.__version__))
    assert text.count("\n") == 1


def test_the_methods_name_a_large_cohorts_shortcuts(tmp_path, monkeypatch):
    monkeypatch.setattr(shortcuts, "FEWER_FOLDS_ABOVE", 0)
    monkeypatch.setattr(shortcuts, "has_coarse_bins", lambda *shape: True)
    text, _ = paragraph(COHORT, tmp_path, 2, models=["rda", "xgboost"])
    assert "To tune RDA, inner folds" in text
    assert "XGBoost used 32 bins" in text


def test_the_methods_of_a_number_speak_of_no_class(tmp_path):
    target = Target(np.arange(len(COHORT.samples)) / 2, "continuous", ())
    cohort = replace(COHORT.with_main(kind="expression"), target=target, about={"label": "BMI"})
    text, _ = paragraph(cohort, tmp_path, 2)
    assert text.startswith("We predicted BMI")
    assert not any(word in text for word in ("AUC", "class", "log10"))


def test_the_methods_of_format_1_do_not_claim_todays_splits(tmp_path):
    text, _ = paragraph(COHORT, tmp_path, 2, versions=False)
    assert all(words in text for words in ("Monte Carlo", "earlier release"))
    assert not any(words in text for words in ("-fold", "validation samples too"))
