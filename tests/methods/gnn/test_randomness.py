import numpy as np
import pytest
import torch
from scipy import stats

from graphdx.methods.gnn.network import Network, initial_weights
from graphdx.methods.gnn.randomness import bootstraps, uniform

# Consecutive seeds are the hardest case for a hash.
SEEDS = torch.arange(400, dtype=torch.int32)


def test_numbers_are_uniform_and_independent_along_and_across_seeds():
    numbers = uniform(SEEDS, 2000).numpy()
    assert numbers.min() >= 0 and numbers.max() < 1
    assert stats.kstest(numbers.ravel(), "uniform").pvalue > 1e-3
    for rows in (numbers, numbers.T[:400]):
        pairs = np.histogram2d(rows[::2].ravel(), rows[1::2].ravel(), bins=30)[0]
        assert stats.chisquare(pairs.ravel()).pvalue > 1e-3
        z = np.corrcoef(rows)[np.triu_indices(400, 1)] * np.sqrt(rows.shape[1])
        assert z.std() == pytest.approx(1, abs=0.02) and abs(z).max() < 5.5


def test_initial_weights_are_glorots():
    weight, bias, *_ = initial_weights(Network("graphsage"), 600, [[7]])
    bound = np.sqrt(6 / (600 + 32))
    assert stats.kstest(weight.flatten(), "uniform", (-bound, 2 * bound)).pvalue > 1e-3
    assert not bias.any()


def test_a_bootstrap_is_multinomial_whatever_is_drawn_beside_it():
    chances = np.arange(10) / 45
    seeds = torch.arange(8000, dtype=torch.int32).view(2, -1)
    own, beside = bootstraps(seeds, [chances, np.full(25, 1 / 25)]).numpy()
    assert (own.sum(axis=1) == 10).all() and (beside.sum(axis=1) == 25).all()
    assert not own[:, 0].any() and not own[:, 10:].any()
    assert own[:, :10].mean(axis=0) == pytest.approx(10 * chances, abs=0.07)
    assert own[:, :10].var(axis=0) == pytest.approx(10 * chances * (1 - chances), rel=0.12)
    assert np.array_equal(bootstraps(seeds[:1], [chances])[0], own[:, :10])
