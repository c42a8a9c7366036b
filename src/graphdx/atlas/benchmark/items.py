"""The benchmark's figure and tables, with their captions."""

from collections.abc import Iterable

import pandas as pd

from graphdx.atlas.benchmark import tables
from graphdx.atlas.benchmark.comparisons import FOREST, MARGIN, by_cohort
from graphdx.atlas.benchmark.figure import draw
from graphdx.atlas.benchmark.plan import BETWEEN, DESIGNS, WITHIN
from graphdx.report.item import ReportItem
from graphdx.report.wording import interval, model_title

_UNIT = (
    "Means over studies, with 95% t intervals. A study's cohorts are averaged first, and flagged "
    "and repeated cohorts are left out."
)
_SHOWN_MODELS = ("stack", FOREST, "logistic", "gcda", "bagging_graphsage", "boosting_graphsage")


def _for_readers(table: pd.DataFrame) -> pd.DataFrame:
    """With the protocol first, and the difference signed."""
    shown = table.drop(columns=["protocol", "difference_low", "difference_high"], errors="ignore")
    shown.insert(0, "tested", table["protocol"].map(DESIGNS))
    if "difference" in table:
        ends = table[["difference", "difference_low", "difference_high"]].to_numpy(float)
        shown["difference"] = [interval(mean, low, high, signed=True) for mean, low, high in ends]
    return shown


def _answers(headlines: pd.DataFrame) -> pd.DataFrame:
    """The two protocols side by side."""
    shown = _for_readers(headlines).set_index(["question", "comparison"])
    columns = {
        f"{design}, {rows['studies'].max()} studies": rows["difference"] + ": " + rows["answer"]
        for design, rows in shown.groupby("tested", sort=False)
    }
    return pd.DataFrame(columns, shown.index.unique()).reset_index()


def _cohorts(table: pd.DataFrame) -> pd.DataFrame:
    within, between = (table[table["protocol"] == each] for each in (WITHIN, BETWEEN))
    models = [model for model in _SHOWN_MODELS if model in table]
    shown = within[["cohort", "disease", "technology", "samples", "counts", "published", *models]]
    shown = shown.assign(counts=shown["counts"].map({True: "yes", False: "no"}))
    if "stack" in table:
        shown["Stack, from other studies"] = shown["cohort"].map(
            between.set_index("cohort")["stack"]
        )
    return shown.rename(columns={"published": "Li et al.", **{m: model_title(m) for m in models}})


def benchmark_items(scores: Iterable[pd.DataFrame], published: pd.DataFrame) -> list[ReportItem]:
    aucs = by_cohort(pd.concat(scores))
    compared, models = tables.comparisons(aucs), tables.models(aucs)
    headlines = compared[compared["headline"].astype(bool)].drop(columns="headline")
    compared = compared.drop(columns="headline")
    rivals = models[(models["model"] != FOREST) & models["difference"].notna()]
    stack, beside = tables.stack_by_half(aucs), tables.beside_published(aucs, published)
    each_cohort = tables.per_cohort(aucs, published)
    return [
        ReportItem(
            "atlas_answers",
            "The answers",
            f"Differences in AUC. {_UNIT} “Not by {MARGIN}” means that the interval holds 0 and "
            f"excludes a gain of {MARGIN}.",
            headlines,
            shown=_answers(headlines),
        ),
        ReportItem(
            "atlas",
            "Graphs and boosting on the public cohorts",
            f"(a) Each model less its control. (b) Each model less the random forest. {_UNIT} "
            "(c) Within each of Li et al.'s cohorts, their random forest and ours. An answer "
            "rests on its own interval; Holm's p allows for all of a protocol's comparisons.",
            compared,
            draw(compared, rivals, tables.published_pairs(aucs, published)),
            shown=_for_readers(compared.drop(columns=["question", "first", "second"])),
        ),
        ReportItem(
            "atlas_stack",
            "The stack less the forest",
            "The default models were chosen on the development half of the studies, so the "
            f"held-out half is the fair test. {_UNIT}",
            stack,
            shown=_for_readers(stack),
        ),
        ReportItem(
            "atlas_models",
            "All models",
            f"Each model's AUC, and that less the random forest's. {_UNIT}",
            models,
            shown=_for_readers(models),
        ),
        ReportItem(
            "atlas_published",
            "Beside the published AUCs",
            "Mean AUC over Li et al.'s cohorts. They adjusted the profiles for covariates before "
            "splitting, and kept no repeated samples together. Between studies they trained on "
            "one other cohort at a time, and we on all the others that count.",
            beside,
            shown=_for_readers(beside),
        ),
        ReportItem(
            "atlas_cohorts",
            "Each cohort",
            "Mean AUC within the cohort, but for the last column. A cohort counts unless it is "
            "flagged or repeats another. The TSV has every model under both protocols.",
            each_cohort,
            digits=2,
            shown=_cohorts(each_cohort),
        ),
    ]
