"""Guillemot et al.'s findings, and the items that show them."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from figure_rules import figure_faults
from scipy.stats import ttest_1samp

from graphdx.core.config import merged, shipped
from graphdx.core.errors import InputError
from graphdx.core.runs import Run
from graphdx.data.catalogue import catalogue
from graphdx.data.gaussian import simulate_expression
from graphdx.data.making import make_cohort
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.runner import Runner
from graphdx.evaluation.statistics import Estimate, mean_interval, select
from graphdx.papers.guillemot2011.accuracy import gain, large_simulation, table_4
from graphdx.papers.guillemot2011.contents import FIGURES, TABLES, filled
from graphdx.papers.guillemot2011.controls import power
from graphdx.papers.guillemot2011.draws import classified_counts, schott_ps
from graphdx.papers.guillemot2011.graphs import implied_edges
from graphdx.papers.guillemot2011.power import detectable
from graphdx.papers.guillemot2011.runs import runs
from graphdx.papers.guillemot2011.study import gcda_items

DEMO = ["demo_expression", "demo_two_graphs"]


def results_of(dataset, models, splits, protocol="leak_free"):
    entry = catalogue()[dataset]
    cohort = make_cohort(f"graphdx.{entry.reader}", entry.options, entry.files)
    config = {"datasets": [dataset], "models": models, "splits": splits, "protocols": [protocol]}
    return Runner(Plan(merged(shipped(), config)), {dataset: cohort}).results()


@pytest.fixture(scope="module")
def simulated():
    spoilt = [f"gcda-{source}" for source in ("empty", "shuffled", "rewired50", "rewired100")]
    return results_of("one_graph_200", ["gcda", *spoilt, "rda", "linear_svm", "nb_svm"], 8)


def lead(results, model, rival):
    return gain(results, Run("one_graph_200", "leak_free", model), rival)


@pytest.mark.parametrize("rival", ["gcda-empty", "gcda-shuffled", "rda", "linear_svm", "nb_svm"])
def test_gcda_with_the_true_graph_leads_significantly(simulated, rival):
    assert lead(simulated, "gcda", rival).low > 0
    assert simulated.scores[["n_train", "n_test"]].drop_duplicates().to_numpy().tolist() == [
        [66, 1000]
    ]


def test_gcda_degrades_as_the_graph_is_spoilt(simulated):
    assert lead(simulated, "gcda", "gcda-rewired50").low > 0
    assert lead(simulated, "gcda-rewired50", "gcda-rewired100").low > 0


@pytest.mark.usefixtures("real_data")
def test_colon_as_described():
    results = results_of("colon", ["gcda"], 40, "as_described")
    assert 0.74 < results.scores["accuracy"].mean() < 0.85
    counts = classified_counts(results.cohort("colon"))
    assert (counts["cases"], counts["controls"]) == (30, 12)
    assert min(schott_ps(results.cohort("colon"))) > 0.05


@pytest.mark.parametrize("splits", [3, 20])
def test_the_detectable_gain_is_found_four_times_in_five(splits):
    smallest = detectable(Estimate(0, 2 / np.sqrt(splits), splits - 1))
    gains = np.random.default_rng(0).normal(smallest, 2, (20_000, splits))
    assert np.mean(ttest_1samp(gains, 0, axis=1).pvalue < 0.05) == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize("gains", [[1], [0, 0, 0]])
def test_no_detectable_gain_is_stated_without_a_spread(gains):
    assert np.isnan(detectable(mean_interval(gains, 0.5)))


def test_table_6_implies_each_graphs_size():
    # By hand: r + a = 263 + 3204, r + k = 62 + 3311, a + k = 18 + 1680.
    assert implied_edges("lung") == {"ridge_net": 2571, "aracne": 896, "kegg": 802}


def made_up_results(datasets):
    """Accuracy 0.7 then 0.8, and 0.09 then 0.11 less with an empty graph."""
    rows = [
        run._asdict() | {"split": split, "accuracy": value - loss * (run.model == "gcda-empty")}
        for run in runs(datasets)
        for split, (value, loss) in enumerate([(0.7, 0.09), (0.8, 0.11)])
    ]
    table = pd.DataFrame(rows)
    independent = table["dataset"].str.contains("graph")
    return SimpleNamespace(
        scores=table.assign(n_train=66, n_test=34, independent=independent),
        choices=table.assign(setting="alpha", value="0.1"),
        cohort=lambda _: simulate_expression(genes=20),
    )


def made_up(make, datasets):
    return make(made_up_results(datasets), filled(TABLES, datasets)[f"gcda_{make.__name__}"])


def test_the_demo_makes_the_declared_items_without_published_values():
    items = {each.name: each for each in gcda_items(made_up_results(DEMO), DEMO)}
    assert set(items) == set(filled(FIGURES | TABLES, DEMO))
    assert {name for name, each in items.items() if each.figure} == set(FIGURES)
    assert [fault for name in FIGURES for fault in figure_faults(items[name].figure)] == []
    assert not any(each.table.filter(like="published").size for each in items.values())
    assert items["gcda_table_1"].table["accuracy"].tolist() == pytest.approx(10 * [75])
    assert items["gcda_graph_controls"].table["gain"].tolist() == pytest.approx([10, 0])


def test_published_values_stand_only_beside_like_runs():
    item = made_up(table_4, ["colon", "prostate", "lung"])
    published = item.table.set_index(["dataset", "protocol", "model"])["published_accuracy"]
    assert published["colon", "as_described", "gcda"] == 79.36
    assert published["prostate", "leak_free", "gcda_quadratic"] == 87.10
    assert np.isnan(published["colon", "leak_free", "gcda"])
    assert np.isnan(published["prostate", "leak_free", "gcda"])
    assert "Lung is a substitute with no signal" in item.caption
    assert made_up(large_simulation, ["one_graph_5000"]).table.filter(like="seconds").empty


def test_a_real_test_stands_beside_the_true_graphs_gain():
    table = made_up(power, ["prostate", "one_graph_200"]).table
    row = select(table, against="gCDA (empty graph)").iloc[0]
    assert row["gain_in_simulation"] == pytest.approx(10)
    assert (row["detectable_gain"] > 10, row["would_be_detected"]) == (True, "no")
    assert select(table, against="Linear SVM")["model"].item() == "gcda_quadratic"


@pytest.mark.parametrize("study", ["diagnostics", "saved_models"])
def test_a_study_of_one_cohort_refuses_a_redrawn_simulation(study):
    for name, entry in catalogue().items():
        if entry.reader.endswith("simulate_repeatedly"):
            with pytest.raises(InputError, match="a new one for each split"):
                Plan(merged(shipped(), {"datasets": [name], "studies": {study: [name]}}))


def test_a_dataset_outside_the_study_is_refused():
    with pytest.raises(InputError, match="'ibd'"):
        runs(["colon", "ibd"])
