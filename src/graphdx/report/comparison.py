"""Every model on every dataset: the item that any run has."""

from collections.abc import Mapping, Sequence
from math import ceil
from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graphdx.evaluation.results import Results
from graphdx.evaluation.statistics import METRICS, RUN, main_metric, metrics_in, select, summarise
from graphdx.evaluation.thresholds import threshold_metrics_in
from graphdx.report.item import ReportItem
from graphdx.report.style import (
    ASIDE,
    BAND,
    COLUMN,
    PAGE,
    PROTOCOL_STYLES,
    chance_line,
    dodge,
    draw_intervals,
    new_figure,
    panel_title,
    shared_legend,
)
from graphdx.report.wording import (
    INTERVAL_NOTE,
    clipped,
    in_sentence,
    model_title,
    protocol_title,
)

_PANELS_ACROSS = 4


def score_table(
    results: Results,
    datasets: Sequence[str],
    protocols: Sequence[str],
    models: Sequence[str],
    metrics: Sequence[str] = METRICS,
) -> pd.DataFrame:
    """A row for each of these runs that was scored or declined, in the order given."""
    wanted = pd.MultiIndex.from_product([datasets, protocols, models], names=RUN).to_frame(False)
    declined = results.declined.drop_duplicates(list(RUN)).rename(columns={"reason": "declined"})
    table = wanted.merge(summarise(results.scores.merge(wanted), metrics), how="left")
    table = table.merge(declined, how="left").dropna(subset=["splits", "declined"], how="all")
    return table.astype({"splits": "Int64"}).reset_index(drop=True)


def draw_aucs(axes: Axes, table: pd.DataFrame, models: Sequence[str]) -> None:
    """A line of the panel for each model, and on it a mark for each protocol."""
    metric, protocols = main_metric(table), table.groupby("protocol", sort=False)
    for place, (protocol, rows) in enumerate(protocols):
        lines = pd.Index(models).get_indexer(rows["model"])
        look, label = PROTOCOL_STYLES[protocol], protocol_title(protocol)
        places = lines + dodge(place, len(protocols), 0.36)
        draw_intervals(axes, places, rows, metric, markersize=2.8, label=label, **look)
    for line in range(0, len(models), 2):
        axes.axhspan(line - 0.5, line + 0.5, color=BAND, linewidth=0, zorder=0)
    axes.set_yticks(range(len(models)), map(model_title, models))
    axes.tick_params(axis="y", length=0)
    axes.set(ylim=(len(models) - 0.5, -0.5), xlabel=f"Test {in_sentence(metric)}")
    axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    axes.grid(axis="x")


def _figure(table: pd.DataFrame, titles: Mapping[str, str]) -> Figure:
    datasets, models = (list(table[column].unique()) for column in ("dataset", "model"))
    across = min(len(datasets), _PANELS_ACROSS)
    down = ceil(len(datasets) / across)
    width = PAGE if across > 1 else 1.3 * COLUMN
    figure, panels = new_figure(width, 0.3 + down * (0.8 + 0.15 * len(models)), down, across)
    for place, (axes, dataset) in enumerate(zip(panels.flat, datasets, strict=False)):
        rows = select(table, dataset=dataset)
        draw_aucs(axes, rows, models)
        chance_line(axes, 0.5 if main_metric(rows) == "auc" else 0)
        for model in set(rows["model"]) - set(rows.dropna(subset="splits")["model"]):
            row, line = models.index(model), axes.get_yaxis_transform()
            # The ground hides the chance line, which would strike the word out.
            ground = {"color": "white" if row % 2 else BAND, "pad": 0.5}
            axes.text(0.03, row, "declined", transform=line, bbox=ground, **ASIDE)
        if place % across:
            axes.set_yticks([])
        panel_title(axes, place, fill(clipped(titles[dataset], 100), 72 // across))
    for axes in panels.flat[len(datasets) :]:
        axes.remove()
    shared_legend(figure)
    return figure


def comparison(
    results: Results, datasets: Mapping[str, str], protocols: Sequence[str], models: Sequence[str]
) -> ReportItem:
    """`datasets` has each one's title, by its name."""
    scores = results.scores[results.scores["dataset"].isin(list(datasets))]
    calls = threshold_metrics_in(scores)
    metrics = [*metrics_in(scores), *calls, *(["majority_accuracy"] if calls else [])]
    table = score_table(results, list(datasets), protocols, models, metrics)
    table = table.drop(columns=["majority_accuracy_low", "majority_accuracy_high"], errors="ignore")
    shown = table.assign(dataset=table["dataset"].map(datasets))
    idle = [key for key in ("dataset", "protocol") if shown[key].nunique() == 1]
    # The operating point has their intervals, by another method.
    idle += [f"{name}_{end}" for name in calls for end in ("low", "high")]
    shown = shown.drop(columns=idle).dropna(axis=1, how="all")
    sentences = {
        f"Scores on the test samples. {INTERVAL_NOTE}": True,
        "Chance is an AUC of 0.5.": "auc" in metrics,
        "Chance is an R² of 0.": "r2" in metrics,
        "With several classes, AUC, F1 and AUPRC are means over the classes.": any(
            results.cohort(name).target.outputs for name in datasets
        ),
        "Accuracy and F1 call the likeliest class. Sensitivity and specificity are at a threshold "
        "chosen on validation samples; here each split counts once, and in the operating point "
        "each sample. Majority accuracy is that of calling everybody the largest class.": calls,
        "A model that does not apply declines, with a reason.": table["declined"].notna().any(),
    }
    caption = " ".join(sentence for sentence, applies in sentences.items() if applies)
    title = "All models on all datasets" if len(datasets) > 1 else "Every score of every model"
    return ReportItem("comparison", title, caption, table, _figure(table, datasets), shown=shown)
