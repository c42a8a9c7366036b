import numpy as np
import pytest
from speed import gcda_peers
from speed.gcda import beside_peer, many_splits

from graphdx.data.gaussian import simulate_expression
from graphdx.methods.feature_graphs.edges import adjacency
from graphdx.methods.gcda.linear import LinearGCDA
from graphdx.methods.gcda.quadratic import QuadraticGCDA


def test_the_peer_computes_the_same_rules():
    cohort = simulate_expression(samples=25, genes=40, graphs=2)
    graphs = [adjacency(cohort.graphs[name], 40) for name in ("true_controls", "true_cases")]
    for pair in [
        (LinearGCDA(graphs[0]), gcda_peers.WoodburyLinear(graphs[0])),
        (QuadraticGCDA(*graphs), gcda_peers.WoodburyQuadratic(*graphs)),
    ]:
        ours, peers = (each.fit(cohort.values, cohort.labels, each.settings) for each in pair)
        np.testing.assert_allclose(ours.decide(cohort.values), peers.decide(cohort.values), 1e-8)


@pytest.mark.parametrize("form", ["linear", "quadratic"])
def test_both_sides_score_alike(form):
    timing = beside_peer(form, 20)
    assert timing.score == timing.peer_score > 0.8


def test_a_cohort_of_several_blocks_keeps_its_signal():
    assert many_splits(2000, splits=4, repeats=1).score > 0.7
