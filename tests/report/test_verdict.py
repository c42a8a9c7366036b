from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from graphdx.data.simulate import simulate_microbiome
from graphdx.evaluation.comparison import differences
from graphdx.models.problem import Fitted, HeldOut
from graphdx.report.model_findings import best_model, graph
from graphdx.report.source_findings import confounding, covariates
from graphdx.report.verdict import as_text, brief_verdict, cohort_verdict

COHORT = simulate_microbiome(subjects=200, features=24, biomarkers=4, effect=1.5)
BARE = replace(COHORT, factors={}, covariates={})


def skilled(skill, labels=COHORT.labels, seed=0):
    """A stand-in whose scores separate the classes by `skill` standard deviations."""

    def model(problem):
        rows = problem.split.held_out
        noise = np.random.default_rng([seed, problem.seed]).normal(size=len(rows))
        return Fitted(HeldOut(expit(skill * (labels[rows] - 0.5) + noise)))

    return model


def answers(diagnosis):
    """Each finding, under the name of its evidence."""
    findings = cohort_verdict(diagnosis).findings
    return {finding.evidence.removeprefix("own_"): finding for finding in findings}


def test_a_real_lead_and_the_planted_biomarkers_are_named(diagnose):
    diagnosis, _ = diagnose(COHORT, {"no_graph": skilled(0.5), "graphsage": skilled(3, seed=1)})
    found = answers(diagnosis)
    assert {
        name: found[name].answer
        for name in found
        if name not in ("transfer", "importance", "operating_point")
    } == {
        "permutation": "Yes",
        "ranking": "GraphSAGE",
        "graph_effect": "Yes",
        "confounders": "Confounded, yet it survives",
        "controls": "Yes",
    }
    assert diagnosis.summary["confounders"] == ["age"]
    in_cases, in_controls = found["importance"].text.split("Higher in controls")
    planted = COHORT.annotations["planted"]
    assert all(taxon in in_cases for taxon in COHORT.features[planted == "up"])
    assert all(taxon in in_controls for taxon in COHORT.features[planted == "down"])
    assert brief_verdict([diagnosis]).findings[0].answer == "Above chance"


@pytest.mark.parametrize(
    ("skill", "splits", "winner", "gain"),
    [
        (2, 8, "No clear winner", "No gain shown"),
        (0, 8, "No graph", "No, it hurts"),
        (0, 1, "Not tested", "Not tested"),
    ],
)
def test_a_lead_counts_only_beyond_the_noise(diagnose, skill, splits, winner, gain):
    models = {"no_graph": skilled(2), "graphsage": skilled(skill, seed=1)}
    diagnosis, _ = diagnose(BARE, models, splits)
    assert (best_model(diagnosis).answer, graph(diagnosis).answer) == (winner, gain)


def test_a_given_feature_graph_is_the_one_that_is_judged(diagnose):
    models = {"no_graph": skilled(2), "graphsage": skilled(0)}
    cohort = BARE.with_main(graphs={"given": np.array([[0, 1]])})
    found = graph(diagnose(cohort, models)[0])
    assert found.text.startswith("gCDA differs from “gCDA (empty graph)”")
    assert found.answer == "No gain shown"


def test_shuffled_labels_give_no_signal_and_no_findings(diagnose):
    subject = np.unique(COHORT.subjects, return_inverse=True)[1]
    labels = np.random.default_rng(1).permutation(np.arange(200) % 2)[subject]
    cohort = replace(COHORT.with_labels(labels), covariates={})
    diagnosis, _ = diagnose(cohort, {"logistic": None, "svm": None})
    text = as_text([cohort_verdict(diagnosis), brief_verdict([diagnosis])])
    assert "There is no signal" in text
    assert list(answers(diagnosis)) == ["permutation"]
    assert not any(word in text for word in ("Taxon", "SVM", "highest", "confound"))


def test_a_signal_that_only_a_curved_boundary_finds_is_not_denied(diagnose):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(len(COHORT.labels), 2))
    labels = (values.prod(axis=1) > 0).astype(int)
    table = {"values": values, "features": COHORT.features[:2], "annotations": {}}
    cohort = BARE.with_main(kind="expression", **table).with_labels(labels)
    cohort = replace(
        cohort, subjects=COHORT.samples, covariates={"age": labels + rng.normal(size=len(labels))}
    )
    diagnosis, _ = diagnose(cohort, {"logistic": None, "svm": None})
    assert diagnosis.permutation_p > 0.05
    found = answers(diagnosis)
    assert (found["permutation"].answer, found["ranking"].answer) == ("Yes", "SVM")
    assert "linear model misses" in found["permutation"].text


@pytest.mark.parametrize(
    ("effect", "answer"), [(0, "It may be"), (1.5, "Confounded, yet it survives")]
)
def test_a_confounder_is_flagged_and_told_from_the_disease(diagnose, effect, answer):
    cohort = simulate_microbiome(subjects=300, features=24, biomarkers=4, effect=effect)
    rng = np.random.default_rng(0)
    stool = rng.random(len(cohort.labels)) < np.where(cohort.labels, 0.8, 0.2)
    values = cohort.values * np.exp(np.outer(stool, rng.normal(0, 2, 24)))
    site = {"site": np.where(stool, "stool", "biopsy")}
    diagnosis, _ = diagnose(
        replace(cohort.with_main(values=values), factors=site, covariates={}), {"logistic": None}
    )
    found = answers(diagnosis)["confounders"]
    assert found.answer == answer
    assert found.text.startswith("The label goes with site")
    assert ("site may account" in cohort_verdict(diagnosis).headline) == (effect == 0)


def test_a_curved_covariate_is_not_put_down_to_the_features(diagnose):
    rng = np.random.default_rng(0)
    age = rng.normal(size=len(COHORT.labels)) * np.where(COHORT.labels, 20, 1)
    shuffled = {"values": rng.permutation(BARE.values[:, :4]) + 1, "features": BARE.features[:4]}
    cohort = replace(BARE.with_main(**shuffled, annotations={}), covariates={"age": age})
    diagnosis, _ = diagnose(cohort, {"svm": skilled(0)}, 5)
    assert differences(diagnosis.scores, [("combined", "covariates")])["p"].item() < 0.05
    assert covariates(diagnosis).answer == "No gain shown"


@pytest.mark.parametrize(("auc", "answer"), [(0.5, "No gain shown"), (0.9, "Yes")])
def test_beating_covariates_that_fell_below_chance_is_no_gain_in_itself(diagnose, auc, answer):
    diagnosis, _ = diagnose(COHORT, {"svm": skilled(0)}, 5)
    scores = diagnosis.scores
    planted = np.where(scores["model"] == "combined", auc, 0.2)
    scores["auc"] = planted + np.random.default_rng(0).normal(0, 0.01, len(scores))
    found = covariates(diagnosis)
    assert found.answer == answer
    assert "no better than chance" in found.text and "a change of" not in found.text


def test_two_subjects_cannot_clear_a_confounder(diagnose):
    odd = np.isin(COHORT.subjects, np.unique(COHORT.subjects[COHORT.labels == 0])[:2])
    site = {"site": np.where(COHORT.labels | odd, "stool", "biopsy")}
    diagnosis, _ = diagnose(replace(BARE, factors=site), {"svm": skilled(9)}, 20)
    assert confounding(diagnosis).answer == "It may be"


def test_depth_within_a_quartile_does_not_pass_for_signal(diagnose):
    values = COHORT.values * np.where(COHORT.labels, 100, 1)[:, None]
    diagnosis, _ = diagnose(BARE.with_main(values=values), {"svm": skilled(9)})
    assert confounding(diagnosis).answer == "It may be"


def test_cohorts_of_one_class_each_cannot_be_told_from_the_disease(diagnose):
    factors = {"cohort": np.where(COHORT.labels, "clinic", "survey")}
    diagnosis, _ = diagnose(replace(BARE, factors=factors), {"logistic": None})
    found = answers(diagnosis)
    assert "cannot be told apart" in found["confounders"].text
    assert found["transfer"].answer == "Cannot tell"
    assert "clinic and survey: The other cohorts have too few" in found["transfer"].text


def test_the_headline_does_not_quote_an_interval_that_takes_in_chance(diagnose):
    erratic = {"svm": lambda problem: skilled(3 * problem.split.number)(problem)}
    diagnosis, _ = diagnose(BARE, erratic, splits=2)
    assert cohort_verdict(diagnosis).headline.endswith("in a permutation test).")
    assert "its interval takes in chance" in answers(diagnosis)["ranking"].text


@pytest.mark.parametrize(("skill", "said"), [(4, True), (0, False)])
def test_the_headline_says_when_a_covariate_does_as_well(diagnose, skill, said):
    marker = skill * COHORT.labels + np.random.default_rng(0).normal(size=len(COHORT.labels))
    diagnosis, _ = diagnose(replace(BARE, covariates={"FIT": marker}), {"svm": skilled(2)}, 4)
    assert ("Without the features, FIT does" in cohort_verdict(diagnosis).headline) == said
