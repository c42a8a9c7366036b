import numpy as np

from graphdx.data.simulate import simulate_microbiome


def log_abundance(cohort):
    return np.log10(cohort.values / cohort.values.sum(axis=1, keepdims=True) + 1e-5)


def test_the_planted_taxa_and_no_others_differ_between_the_classes():
    cohort = simulate_microbiome(subjects=4000, effect=1)
    logs = log_abundance(cohort)
    shift = logs[cohort.labels == 1].mean(axis=0) - logs[cohort.labels == 0].mean(axis=0)
    found = np.select([shift > 0.25, shift < -0.25], ["up", "down"], "")
    assert np.array_equal(found, cohort.annotations["planted"])


def test_a_repeated_subject_keeps_its_label_and_resembles_itself():
    cohort = simulate_microbiome()
    first = np.flatnonzero(cohort.subjects[:-1] == cohort.subjects[1:])
    assert (len(cohort.samples), len(first)) == (200, 40)
    assert np.array_equal(cohort.labels[first], cohort.labels[first + 1])
    logs = log_abundance(cohort)
    own, other = (np.abs(logs[first] - logs[first + step]).mean() for step in (1, -1))
    assert own < 0.7 * other
