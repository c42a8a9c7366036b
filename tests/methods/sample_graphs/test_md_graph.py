import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from graphdx.methods.sample_graphs import distances as distances_module
from graphdx.methods.sample_graphs.distances import DISTANCES, distances, neighbour_ranks
from graphdx.methods.sample_graphs.md_graph import adjacency, md_graph, neighbour_counts, reach


def papers_graph(between, tau, names):
    """Edge construction (Eqs. 4 to 6) and edge refinement (Eq. 7), step by step."""
    size = len(between)
    edges, picked = np.zeros((size, size), dtype=bool), [set() for _ in range(size)]

    def construct(i, threshold):
        for j in sorted(set(range(size)) - {i}, key=lambda j: (between[i, j], names[j])):
            if between[i, j] <= threshold and len(picked[i]) < tau[i]:
                picked[i].add(j)
                edges[i, j] = edges[j, i] = True

    median = np.median(between)
    for i in range(size):
        construct(i, median)
    for i in range(size):
        threshold = median
        while len(picked[i]) < tau[i]:
            threshold += (between.max() - median) / 5 + 1e-12
            construct(i, threshold)
    return edges


@st.composite
def cohorts(draw):
    """Small integer tables, which are full of tied distances and repeated rows."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = draw(st.integers(4, 30))
    values = rng.integers(0, draw(st.sampled_from([2, 4, 100])), (size, draw(st.integers(1, 5))))
    labels = (np.arange(size) < draw(st.integers(1, size - 1))).astype(int)
    return values.astype(float), labels, rng.permutation(size).astype(str)


@given(cohorts(), st.sampled_from(list(DISTANCES)), st.integers(1, 100), st.booleans())
def test_graph_equals_the_papers_steps(cohort, distance, perc_val, by_label):
    values, labels, names = cohort
    size = len(values)
    imbalanced = by_label and min(labels.sum(), size - labels.sum()) < 0.4 * size
    peers = [np.sum(labels == label) if imbalanced else size for label in labels]
    tau = [min(max(perc_val * count // 100, 1), size - 1) for count in peers]
    expected = papers_graph(distances(values, values, distance).astype(float), tau, names)

    ranks, everyone = neighbour_ranks(values, distance, names), np.arange(size)
    counts = neighbour_counts(perc_val, size, labels if by_label else None)
    assert np.array_equal(md_graph(ranks, counts), expected)
    (reaches,) = reach(ranks, everyone, [counts])
    assert np.array_equal(adjacency(ranks, reaches, everyone, everyone[:0]), expected)


@given(cohorts(), st.sampled_from(list(DISTANCES)), st.randoms())
def test_row_order_does_not_matter(cohort, distance, random):
    values, _, names = cohort
    order = np.array(random.sample(range(len(values)), len(values)))
    ranks = neighbour_ranks(values, distance, names)
    shuffled = neighbour_ranks(values[order], distance, names[order])
    assert np.array_equal(shuffled, ranks[np.ix_(order, order)])


@pytest.mark.parametrize("distance", DISTANCES)
def test_distances_match_scipy(distance):
    rows, columns = np.split(np.random.default_rng(0).random((60, 37)), [23])
    expected = cdist(rows, columns, distance.replace("manhattan", "cityblock"))
    assert np.allclose(distances(rows, columns, distance), expected, rtol=1e-6)


def test_ranking_in_parts_changes_nothing(monkeypatch):
    values = np.random.default_rng(0).random((50, 4))
    whole = neighbour_ranks(values, "euclidean", np.arange(50))
    monkeypatch.setattr(distances_module, "_ROWS", 16)
    assert np.array_equal(neighbour_ranks(values, "euclidean", np.arange(50)), whole)


def test_a_graph_of_several_bands_links_both_ways():
    ranks = np.random.default_rng(0).integers(600, size=(600, 600))
    assert np.array_equal(md_graph(ranks, np.array(60)), (ranks < 60) | (ranks.T < 60))


def test_outside_nodes_read_their_nearest_and_leave_the_core_alone():
    values = np.random.default_rng(1).random((60, 5))
    core, outside = np.arange(10, 60), np.arange(10)
    ranks, counts = neighbour_ranks(values, "manhattan", np.arange(60)), neighbour_counts(10, 50)
    linked = adjacency(ranks, reach(ranks, core, [counts])[0], core, outside)

    alone = md_graph(neighbour_ranks(values[core], "manhattan", core), counts)
    assert np.array_equal(linked[:50], alone)
    nearest = cdist(values[outside], values[core], "cityblock").argsort(axis=1)[:, :5]
    assert np.array_equal(np.nonzero(linked[50:])[1].reshape(10, 5), np.sort(nearest))
