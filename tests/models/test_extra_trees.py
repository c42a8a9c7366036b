from dataclasses import replace

import numpy as np
import pytest
from planted import TASKS, planted, posed
from scipy.stats import rankdata

from graphdx.core.metrics import auc
from graphdx.core.table import Table
from graphdx.data.simulate import simulate_microbiome
from graphdx.methods.feature_graphs.taxonomy import clade_members
from graphdx.methods.trees import LEAF
from graphdx.methods.trees.growing import grow
from graphdx.methods.trees.ranked import grow_on_ranks
from graphdx.models.extra_trees import fit_extra_trees, fit_widened
from graphdx.models.flat_forest import Forest


def test_trees_on_values_divide_the_samples_as_trees_on_their_ranks_do():
    rng = np.random.default_rng(0)
    values = np.exp(5 * rng.normal(size=(60, 9)).round(1)) * (rng.random((60, 9)) < 0.6)
    values[:, 4] = 2
    labels, weights = rng.integers(2, size=60), 1 * (rng.random((30, 60)) < 0.8)
    ranks = rankdata(values, axis=0)
    ours = grow_on_ranks(values, labels, weights, 0, 2)
    theirs = grow(ranks, labels, weights, 0, 2, extra=True)
    assert (Forest(None, *ours).votes(values) == Forest(None, *theirs).votes(ranks)).all()
    # No threshold is a sample's value, nor the midpoint from which values could be worked out.
    first = np.unique(values[:, 0].astype(np.float32)).astype(float)
    cuts = ours.threshold[(ours.feature == 0) & (ours.left != LEAF)]
    assert len(cuts) and not np.isin(cuts, [*first, *(first[1:] + first[:-1]) / 2]).any()


def test_a_validation_sample_is_predicted_without_its_subjects_label():
    cohort = simulate_microbiome(subjects=150, features=20, effect=0)
    subject = np.unique(cohort.subjects, return_inverse=True)[1]
    problem = posed(cohort.with_main(values=cohort.values[subject]))  # a subject's are the same
    validation = problem.split.validation
    predicted = fit_widened(problem).predictor.predictions[: len(validation)]
    # A fully grown tree that has seen a subject is right about it, and four in five have.
    assert np.abs(predicted - cohort.labels[validation]).mean() > 0.35


def test_clades_are_distinct_named_and_below_the_kingdom():
    lineages = ["k__B;p__F;g__A", "k__B;p__F;g__A", "k__B;p__F;g__", "k__B;p__F;g__", "k__B", ""]
    members = clade_members(np.array(lineages)).toarray().T
    assert members.tolist() == [[1, 1, 0, 0, 0, 0], [1, 1, 1, 1, 0, 0]]


def test_a_genus_is_found_whose_species_differ_from_case_to_case():
    cohort, rng = simulate_microbiome(subjects=60, features=10), np.random.default_rng(0)
    count = len(cohort.samples)
    values = np.hstack([np.zeros((count, 300)), rng.poisson(100, (count, 6))])
    values[np.arange(count), rng.permutation(150)[:count] + 150 * cohort.labels] = 5
    genera = np.repeat(["k__B;g__Well", "k__B;g__Ill", ""], [150, 150, 6])
    taxa = cohort.with_main(values=values, features=np.arange(306).astype(str), annotations={})

    def score(given):
        problem = posed(given)
        return fit_extra_trees(problem).predictor.predict(values[problem.split.test])

    labels = cohort.labels[posed(cohort).split.test]
    assert auc(labels, score(taxa.with_main(annotations={"lineage": genera}))) == 1
    assert auc(labels, score(taxa)) < 0.8


@pytest.mark.parametrize("task", TASKS)
def test_a_clades_part_goes_to_its_taxa_and_the_parts_add_up(task):
    cohort = planted(task)
    blood = Table("expression", np.ones((len(cohort.samples), 2)), np.array(["x", "y"]))
    cohort = replace(cohort, tables=cohort.tables | {"blood": blood})
    model, values = fit_extra_trees(posed(cohort)).predictor, cohort.values[:5].copy()
    values[0, :4] = 0  # a whole genus
    found = model.contributions(values)
    assert found.columns.tolist() == list(range(22)) and not found.parts[:, 20:].any()
    total = found.baseline + found.parts.sum(axis=1)
    assert total == pytest.approx(model.predict(values).reshape(5, -1))
    assert model.predictor.contributions(values).parts[:, 22:].any()
