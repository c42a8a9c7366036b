"""The benchmark's questions, each answered by paired differences with the study as the unit."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from graphdx.data.public.catalogue import cohorts
from graphdx.evaluation.statistics import Estimate, holm, mean_interval

FOREST = "random_forest"
# A gain in AUC below this is taken for none.
MARGIN = 0.01
_SAMPLES, _FEATURES = "Does a sample graph help?", "Does a feature graph help?"
_BOOSTING = "Does boosting help?"


class Comparison(NamedTuple):
    question: str
    comparison: str
    first: str
    second: str
    headline: bool = True


COMPARISONS = (
    Comparison(_SAMPLES, "Boosting: graph less none", "boosting_graphsage", "boosting_no_graph"),
    Comparison(_SAMPLES, "Bagging: graph less none", "bagging_graphsage", "bagging_no_graph"),
    Comparison(_SAMPLES, "One network: graph less none", "graphsage", "no_graph", False),
    Comparison(_FEATURES, "gCDA: inferred less empty", "gcda", "gcda-empty"),
    Comparison(_FEATURES, "gCDA: taxonomy less empty", "gcda-taxonomy", "gcda-empty"),
    Comparison(_FEATURES, "gCDA: inferred less shuffled", "gcda", "gcda-shuffled", False),
    Comparison(_BOOSTING, "GraphSAGE: boosted less single", "boosting_graphsage", "graphsage"),
    Comparison(
        _BOOSTING, "GraphSAGE: boosted less bagged", "boosting_graphsage", "bagging_graphsage"
    ),
    Comparison(_BOOSTING, "No graph: boosted less single", "boosting_no_graph", "no_graph", False),
)


def by_cohort(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For each protocol, the mean AUC over splits: cohorts in rows, and models in columns."""
    return {
        str(protocol): rows.pivot_table("auc", "cohort", "model", sort=False)
        for protocol, rows in scores.groupby("protocol", sort=False)
    }


def over_studies(values: pd.Series) -> Estimate:
    """From a value for each cohort. Those that count are averaged within their study first."""
    counted = values[[cohorts()[name].counts for name in values.index]].dropna()
    return mean_interval(counted.groupby(lambda name: cohorts()[name].study).mean(), test_ratio=0)


def summary(values: pd.Series, name: str) -> dict[str, float]:
    known = [cohorts()[each] for each in values.dropna().index if cohorts()[each].counts]
    estimate = over_studies(values)
    sizes = {"cohorts": len(known), "studies": len({each.study for each in known})}
    return sizes | {name: estimate.mean, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def answer(low: float, high: float) -> str:
    if low > 0:
        return "yes" if high >= MARGIN else f"by less than {MARGIN}"
    if high < 0:
        return "no, it is worse"
    return f"not by {MARGIN}" if high < MARGIN else "inconclusive"


def compare(aucs: pd.DataFrame, comparisons: Iterable[Comparison] = COMPARISONS) -> pd.DataFrame:
    """One protocol's comparisons, as far as their models were run."""
    rows = []
    for each in comparisons:
        if {each.first, each.second} <= set(aucs):
            lead = aucs[each.first] - aucs[each.second]
            row = summary(lead, "difference") | {"p": over_studies(lead).p}
            verdict = answer(row["difference_low"], row["difference_high"])
            rows.append(each._asdict() | row | {"answer": verdict})
    numbers = ["cohorts", "studies", "difference", "difference_low", "difference_high", "p"]
    table = pd.DataFrame(rows, columns=[*Comparison._fields, *numbers, "answer"])
    return table.assign(p_holm=holm(table["p"]))
