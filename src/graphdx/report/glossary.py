"""The terms that the page uses, explained."""

import re
from collections.abc import Iterable

from graphdx.report.wording import model_title

_SAGE = "GraphSAGE networks"
MODEL_MEANINGS = {
    "svm": "a support vector machine with a radial kernel",
    "mlp": "a multilayer perceptron",
    "extra_trees": "extremely randomised trees on the ranks of the features and of any clade sums",
    "deep_forest": "a cascade of forests",
    "xgboost": "gradient-boosted trees",
    "logistic": "L2-penalised regression",
    "step_logistic": "L2-penalised regression on thresholded features",
    "rank_logistic": "L2-penalised regression on each feature's place among its quantiles",
    "no_graph": "the GraphSAGE network without its graph",
    "graphsage": "a neural network on a graph of similar samples; Syama et al. 2023",
    "bagging_graphsage": f"a bagged ensemble of {_SAGE}",
    "boosting_graphsage": f"a boosted ensemble of {_SAGE}",
    "bagging_no_graph": f"a bagged ensemble of {_SAGE} without their graph",
    "boosting_no_graph": f"a boosted ensemble of {_SAGE} without their graph",
    "gcn": "a graph convolutional network on a graph of similar samples",
    "bagging_gcn": "a bagged ensemble of graph convolutional networks",
    "boosting_gcn": "a boosted ensemble of graph convolutional networks",
    "gcda": "discriminant analysis constrained by a graph of the features; Guillemot et al. 2011",
    "gcda_quadratic": "a form of gCDA with a covariance for each class",
    "rda": "regularised discriminant analysis",
    "lp_svm": "a support vector machine with an L1 penalty",
    "nb_svm": "a support vector machine with a penalty along a graph of the features",
    "panel": "a linear model on a few selected features",
    "with_atlas": "the stack, blended with a score learned from public studies of the disease",
    "stack": "a weighted combination of other models of the run",
}
# Each term, with the pattern that shows it to be in use.
_TERMS = {
    ("AUC", "AUC"): "Area under the ROC curve: the chance that a random case scores higher than a "
    "random control. 0.5 is chance and 1 is perfect. A model's AUC is its mean over the splits.",
    ("Macro AUC", "[Mm]acro AUC"): "The mean of each class's AUC against all the others.",
    ("R²", "R²"): "The share of the outcome's variance that the predictions explain. 1 is perfect, "
    "0 is no better than the mean, and below 0 is worse.",
    ("MAE", "MAE"): "Mean absolute error, in the outcome's own unit.",
    ("Spearman", "Spearman"): "Correlation of ranks, from −1 to 1.",
    ("Split", "split"): "One division of the subjects into those that a model learns from "
    "(training), that its settings are chosen on (validation), and that it is scored on (test).",
    ("Subject", "subject"): "Samples that stay together in every split: of one person, cage or "
    "household. Without such groups, each sample is a subject.",
    ("Similar profiles", "similar profiles"): "Samples so alike that they may be of one subject.",
    ("Leak-free", "[Ll]eak-free"): "Nothing that a model learns or chooses uses its test samples.",
    ("As described", "As described"): "The papers' own procedure, for comparison with their "
    "numbers. It splits by sample and builds one graph over all samples, so it can flatter.",
    ("95% interval", "interval"): "The range of true values that the data are compatible with. It "
    "does not cover the change to another population or laboratory.",
    ("Permutation test", "permutation"): "The labels are shuffled between subjects many times. Its "
    "p is how often shuffled labels are predicted as well as the real ones.",
    ("Adjusted p, p Holm", "adjusted p|Holm"): "A p-value that allows for the number of tests.",
    ("q", r"\bq\b"): "The false discovery rate: the share of chance findings to expect among the "
    "features with at most this q.",
    ("Sensitivity, specificity", "ensitivity"): "The share of cases that are called cases, and of "
    "controls that are called controls. The threshold is the probability that divides the calls.",
    ("PPV, NPV", "PPV"): "Positive and negative predictive value: the share of positive calls, and "
    "of negative ones, that are right. Both change with how common the disease is.",
    ("AUPRC, F1", "AUPRC"): "Area under the curve of precision (PPV) against recall (sensitivity), "
    "and the harmonic mean of the two.",
    ("Calibration", "alibration"): "Whether samples given a probability of 0.8 are cases 80% of "
    "the time, and likewise for others.",
    ("Confounder", "onfounder"): "Something that goes with the label, such as a batch or a drug, "
    "and that a model may be detecting in its place.",
    ("Covariate", "ovariates alone"): "A column of the sample sheet that the features are "
    "measured against, such as age or an existing test.",
    ("Read depth, detection limit", "[Rr]ead depth|detection limit"): "A sample's total count; "
    "and, in a table of percentages, its smallest share.",
    ("Prevalence", "Prevalence"): "The share of subjects in which a feature is found.",
    ("MD-graph", "MD-graph"): "Metagenomic disease graph. It joins each sample to those with the "
    "most similar profiles. The graph networks learn from it.",
}


def terms_in(text: str, models: Iterable[str]) -> dict[str, str]:
    found = {term: each for (term, pattern), each in _TERMS.items() if re.search(pattern, text)}
    for model in models:
        if meaning := MODEL_MEANINGS.get(model.partition("-")[0]):
            found[model_title(model)] = f"{meaning[0].upper()}{meaning[1:]}."
    return dict(sorted(found.items(), key=lambda each: each[0].casefold()))
