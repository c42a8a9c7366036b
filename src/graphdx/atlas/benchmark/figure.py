"""The benchmark's figure: its questions, all models against the forest, and Li et al.'s AUCs."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graphdx.atlas.benchmark.comparisons import MARGIN
from graphdx.atlas.benchmark.plan import DESIGNS, WITHIN
from graphdx.report import style
from graphdx.report.wording import model_title


def _differences(axes: Axes, table: pd.DataFrame, places: pd.Series, key: str) -> None:
    """`places` gives the row of each value of the column `key`."""
    protocols = [each for each in DESIGNS if each in set(table["protocol"])]
    for place, protocol in enumerate(protocols):
        rows = table[table["protocol"] == protocol]
        heights = places[rows[key]].to_numpy() + style.dodge(place, len(protocols), 0.32)
        look: dict[str, Any] = style.PROTOCOL_STYLES[protocol] | {"label": DESIGNS[protocol]}
        style.draw_intervals(axes, heights, rows, "difference", **look)
    style.draw_band(axes, -MARGIN, MARGIN, f"Within {MARGIN} of no difference")
    axes.axvline(0, color=style.GREY, linewidth=0.6, zorder=1)
    axes.set_yticks(places, places.index)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.set_ylim(places.max() + 0.6, -0.6)


def _questions(axes: Axes, table: pd.DataFrame) -> None:
    rows = table.drop_duplicates("comparison")
    blocks = pd.factorize(rows["question"])[0]
    places = pd.Series(np.arange(len(rows)) + 1.2 * blocks + 0.6, rows["comparison"])
    _differences(axes, table, places, "comparison")
    for question, block in rows.groupby("question"):
        above = places[block["comparison"].iloc[0]] - 0.8
        where = axes.get_yaxis_transform()
        axes.text(-0.02, above, str(question), transform=where, ha="right", weight="bold")
    axes.set_xlabel("Difference in AUC")


def _models(axes: Axes, table: pd.DataFrame) -> None:
    table = table.assign(title=table["model"].map(model_title))
    titles = table["title"].unique()
    _differences(axes, table, pd.Series(np.arange(len(titles)), titles), "title")
    axes.set_xlabel("AUC less the random forest's")


def _published(axes: Axes, table: pd.DataFrame) -> None:
    look: dict[str, Any] = style.PROTOCOL_STYLES[WITHIN] | {"linestyle": "none", "markersize": 2.8}
    kept, flagged = (table[table["flagged"] == each] for each in (False, True))
    axes.plot(kept["published"], kept["ours"], **look)
    hollow: dict[str, Any] = look | {"markerfacecolor": "white", "markeredgewidth": 0.6}
    axes.plot(flagged["published"], flagged["ours"], label="Flagged cohort", **hollow)
    axes.axline((0.5, 0.5), slope=1, color=style.GREY, linewidth=0.6, zorder=1)
    style.chance_line(axes, across=False)
    axes.set(xlabel="Li et al.'s AUC", ylabel="Our forest's AUC")


def draw(comparisons: pd.DataFrame, models: pd.DataFrame, published: pd.DataFrame) -> Figure:
    figure, ((whole,),) = style.new_figure(style.PAGE, 5.2)
    whole.remove()
    grid = figure.add_gridspec(2, 2, width_ratios=[1.15, 1], height_ratios=[1.9, 1])
    panels = (
        (grid[:, 0], _questions, comparisons, "The questions"),
        (grid[0, 1], _models, models, "All models"),
        (grid[1, 1], _published, published, "Beside the published AUCs"),
    )
    made = [figure.add_subplot(where) for where, *_ in panels]
    for place, (axes, (_, drawing, table, title)) in enumerate(zip(made, panels, strict=True)):
        style.panel_title(axes, place, title)
        if table.empty:
            style.say_empty(axes, "Not run")
        else:
            drawing(axes, table)
    style.shared_legend(figure)
    return figure
