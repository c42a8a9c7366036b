import pandas as pd
import pytest
import torch

from graphdx.core.protocols import PROTOCOLS
from graphdx.core.splits import monte_carlo_split
from graphdx.data.simulate import simulate_microbiome
from graphdx.methods.gnn.setup import Setup
from graphdx.methods.sample_graphs.distances import neighbour_ranks
from graphdx.methods.sample_graphs.split_graphs import SplitGraphs
from graphdx.models import sweeps
from graphdx.models.problem import pose

GRID = {
    "distances": ["cosine"],
    "perc_val": [10, 20],
    "layers": [2, 3],
    "first_fanouts": [2, 50, 75],
    "second_fanouts": [1, 60],
}


@pytest.fixture
def swept(monkeypatch):
    """Runs the sweep, and gives its table with every prediction that it scored."""
    cohort = simulate_microbiome(subjects=60, features=24, biomarkers=2, effect=1)
    splits = [monte_carlo_split(j, cohort.labels, cohort.subjects, 0.2, 0.15, 0) for j in range(2)]
    ranks = {"cosine": neighbour_ranks(cohort.profiles(), "cosine", cohort.samples)}
    graphs = SplitGraphs.build(ranks, splits, [10, 20], PROTOCOLS["leak_free"], cohort.labels)
    setup, fits = Setup(dtype=torch.float64, training={"epochs": 3}), []

    def scores(problem, predicted):
        fits.append(predicted)
        return {"split": problem.split.number, "sum": predicted.sum()}

    def run():
        fits.clear()
        problems = (pose(cohort, split) for split in splits)
        return sweeps.sweep_settings(problems, graphs, setup, GRID, {}), len(fits)

    monkeypatch.setattr(sweeps, "validation_scores", scores)
    return run


def test_shared_fits_and_batches_give_the_table_of_separate_ones(swept, monkeypatch):
    table, fits = swept()
    monkeypatch.setattr(sweeps, "_equivalents", lambda tried, *_: tried)
    monkeypatch.setattr(sweeps, "_BATCH_BYTES", 1)
    separate, every_fit = swept()
    assert (fits, every_fit, len(table)) == (20, 24, 24)
    pd.testing.assert_frame_equal(table, separate, rtol=1e-9)
