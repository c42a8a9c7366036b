"""Validation scores of the sweeps: Figures 4 and 5."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from graphdx.evaluation.results import Results
from graphdx.evaluation.statistics import RUN, select
from graphdx.papers.syama2023.baselines import F1_NOTE, f1_line
from graphdx.papers.syama2023.published import (
    CODING_NOTE,
    PAPER_PROTOCOLS,
    beside_published,
)
from graphdx.papers.syama2023.sweeps import SETTINGS, sized_sweeps, sweep_summary
from graphdx.report.item import ReportItem
from graphdx.report.style import (
    ASIDE,
    COLUMN,
    GREEN,
    ORANGE,
    PAGE,
    PROTOCOL_STYLES,
    PUBLISHED,
    PURPLE,
    dodge,
    draw_intervals,
    new_figure,
    panel_title,
    say_empty,
    shared_legend,
)
from graphdx.report.wording import INTERVAL_NOTE, dataset_title, protocol_title

_DISTANCE_STYLES = {
    "cosine": {"color": GREEN, "marker": "o"},
    "manhattan": {"color": PURPLE, "marker": "s"},
    "euclidean": {"color": ORANGE, "marker": "^"},
}
_FIGURE_5 = (
    ("a", "layers", "graphsage", "GraphSAGE", "Layers"),
    ("b", "fanouts", "graphsage", "GraphSAGE", "Sampled neighbours: S1 above, S2 below"),
    ("c", "layers", "gcn", "GCN", "Layers"),
)
_NOT_SWEPT = "Not swept in this run"


def _draw_series(
    axes: Axes, rows: pd.DataFrame, places: pd.Series, series: str, joined: bool
) -> None:
    """Mark F1 at `places` for each distance or protocol, side by side."""
    if rows.empty:
        say_empty(axes, _NOT_SWEPT)
        return
    groups, of_marks = rows.groupby(series, sort=False), places.astype(float)
    for place, (name, group) in enumerate(groups):
        look = (_DISTANCE_STYLES | PROTOCOL_STYLES)[name] | {
            "label": protocol_title(name).capitalize(),
            "linestyle": "-" if joined else "none",
            "markersize": 3,
        }
        offset = dodge(place, len(groups), 0.14 if joined else 0.32)
        draw_intervals(axes, places[group.index] + offset, group, "f1", False, **look)
        if series == "distance":  # or the published mark would cap another distance's bar
            of_marks[group.index] += offset
    if len(marks := rows["published_f1"].dropna()):
        axes.plot(of_marks[marks.index], marks, **PUBLISHED)
        if series == "distance":
            row = marks.index[0]
            axes.text(of_marks[row] + 0.22, marks[row], rows.at[row, series], **ASIDE)
    axes.set(xlim=(-0.6, places.max() + 0.6), ylabel="Validation F1")
    axes.grid(axis="y")


def _draw_sweep(axes: Axes, rows: pd.DataFrame, along: list[str], series: str, label: str) -> None:
    settings = rows.groupby(along)
    _draw_series(axes, rows, settings.ngroup(), series, joined=len(along) == 1)
    ticks = ["\n".join(map(str, np.atleast_1d(each))) for each in settings.size().index]
    axes.set_xticks(range(len(ticks)), ticks)
    axes.set_xlabel(label)


def _width(datasets: Sequence[str]) -> float:
    return PAGE if len(datasets) > 1 else 1.15 * COLUMN


def figure_4(results: Results, datasets: Sequence[str]) -> ReportItem:
    table = sweep_summary(sized_sweeps(results), datasets, "graph")
    table = beside_published(table, "figure_4", ["dataset", *SETTINGS["graph"]])
    figure, panels = new_figure(_width(datasets), 4.3, 2, len(datasets), sharey="col")
    for (row, column), axes in np.ndenumerate(panels):
        dataset, protocol = datasets[column], PAPER_PROTOCOLS[row]
        rows = select(table, dataset=dataset, protocol=protocol)
        _draw_sweep(axes, rows, ["perc_val"], "distance", "Neighbours, % of samples (perc_val)")
        title = f"{dataset_title(dataset)}, {protocol_title(protocol).lower()}"
        panel_title(axes, row * len(datasets) + column, title)
        if len(rows):
            f1_line(axes, results.cohort(dataset), across=False)
    shared_legend(figure, columns=3 * len(datasets))
    return ReportItem(
        "sage_figure_4",
        "Boosting GraphSAGE, Figure 4: distance and number of neighbours",
        f"One GraphSAGE on each MD-graph, scored on validation samples. {INTERVAL_NOTE} "
        f"{F1_NOTE} {CODING_NOTE}",
        table.dropna(axis=1, how="all") if len(table) else table,
        figure,
    )


def figure_5(results: Results, datasets: Sequence[str]) -> ReportItem:
    figure, panels = new_figure(_width(datasets), 5.8, 3, len(datasets), sharey="col")
    sweeps, parts = sized_sweeps(results), []
    for row, (letter, sweep, model, network, label) in enumerate(_FIGURE_5):
        part = sweep_summary(select(sweeps, model=model), datasets, sweep)
        part = beside_published(part, f"figure_5{letter}", ["dataset", *SETTINGS[sweep]])
        for column, (axes, dataset) in enumerate(zip(panels[row], datasets, strict=True)):
            rows = select(part, dataset=dataset)
            _draw_sweep(axes, rows, SETTINGS[sweep], "protocol", label)
            title = f"{network} on {dataset_title(dataset)} (5{letter})"
            panel_title(axes, row * len(datasets) + column, title)
            if len(rows):
                f1_line(axes, results.cohort(dataset), across=False)
        parts.append(part.assign(published_panel=letter))
    shared_legend(figure, columns=3 * len(datasets))
    table = pd.concat(parts, ignore_index=True)
    counts = SETTINGS["layers"] + SETTINGS["fanouts"]
    first = ["published_panel", *RUN, *counts]
    table = table[[*first, *table.columns.drop(first)]].astype(dict.fromkeys(counts, "Int64"))
    return ReportItem(
        "sage_figure_5",
        "Boosting GraphSAGE, Figure 5: layers and sampled neighbours",
        "Single networks, scored on validation samples. All are on the published graph, so no "
        "candidate is one that these samples had already chosen. The paper's own panels are in "
        f"brackets. {INTERVAL_NOTE} {F1_NOTE} {CODING_NOTE}",
        table.dropna(axis=1, how="all") if len(table) else table,
        figure,
    )
