"""One look for every figure: journal widths, small type, colours that the colour-blind can tell."""

from string import ascii_lowercase
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from numpy.typing import ArrayLike, NDArray

COLUMN, PAGE = 3.5, 7.2  # inches

# Okabe and Ito's palette.
BLUE, VERMILION, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, INK, GREY, PALE = "#E69F00", "#56B4E9", "#222222", "#777777", "#E6E6E6"
BAND = "#F5F5F5"  # behind every other row
PALETTE = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, GREY)
CASE, CONTROL = VERMILION, BLUE
PROTOCOL_STYLES: dict[str, dict[str, Any]] = {
    "leak_free": {"color": BLUE, "marker": "o"},
    "as_described": {"color": VERMILION, "marker": "s"},
    "leave_cohort_out": {"color": GREEN, "marker": "^"},
}
PUBLISHED: dict[str, Any] = {
    "color": INK,
    "marker": "D",
    "markerfacecolor": "white",
    "linestyle": "none",
    "label": "Published",
}
ASIDE: dict[str, Any] = {"color": GREY, "fontsize": 6.5, "style": "italic", "va": "center"}

_SETTINGS: dict[Any, Any] = {
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # or each drawing measures all ticks to place the title
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=PALETTE),
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "grid.color": PALE,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.1,
    "lines.markersize": 3.8,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "figure.dpi": 220,
    "savefig.dpi": "figure",
    "pdf.fonttype": 42,
    "text.parse_math": False,  # a $ in a user's feature name is a dollar sign
}


def new_figure(
    width: float, height: float, rows: int = 1, columns: int = 1, **subplots: Any
) -> tuple[Figure, NDArray[Any]]:
    """A figure of this size in inches, and its (rows, columns) axes."""
    matplotlib.rcParams.update(_SETTINGS)
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **subplots)


def panel_title(axes: Axes, place: int, title: str) -> None:
    """Letter the panel, unless it is the figure's only one. After z come aa, bb and so on."""
    lap, position = divmod(place, len(ascii_lowercase))
    letter = ascii_lowercase[position] * (lap + 1)
    axes.set_title(f"{letter}   {title}" if len(axes.figure.axes) > 1 else title)


def _baseline(axes: Axes, score: float, across: bool, label: str, dashes: str) -> None:
    draw = axes.axvline if across else axes.axhline
    draw(score, color=GREY, linewidth=0.8, linestyle=dashes, label=label, zorder=1)


def chance_line(axes: Axes, score: float = 0.5, across: bool = True) -> None:
    """What guessing scores. `across` is for scores that run across the page, not up it."""
    _baseline(axes, score, across, "Chance", ":")


def all_cases_line(axes: Axes, score: float, across: bool = True) -> None:
    """The F1 of calling every sample a case. A model with skill may well be below it."""
    _baseline(axes, score, across, "Calling everyone a case", "-.")


def draw_band(
    axes: Axes, low: float, high: float, label: str, color: str = GREY, across: bool = True
) -> None:
    """Shade a range of scores, under a name for the legend."""
    draw = axes.axvspan if across else axes.axhspan
    draw(low, high, color=color, alpha=0.12, linewidth=0, label=label, zorder=0.5)


def draw_intervals(
    axes: Axes, places: ArrayLike, table: pd.DataFrame, name: str, across: bool = True, **style: Any
) -> None:
    """Mark column `name`, with bars from `name_low` to `name_high`, across the page or up it."""
    mean, low, high = table[[name, f"{name}_low", f"{name}_high"]].to_numpy(dtype=float).T
    (axes.hlines if across else axes.vlines)(
        places, low, high, color=style.get("color", BLUE), linewidth=0.9
    )
    point = (mean, np.asarray(places)) if across else (np.asarray(places), mean)
    style = {"linestyle": "none", "marker": "o", "color": BLUE, **style}
    axes.plot(*point, **style)


def dodge(place: int, count: int, step: float = 0.26) -> float:
    """The offset that sets series `place` of `count` beside the others."""
    return (place - (count - 1) / 2) * step


def shared_legend(figure: Figure, columns: int = 5) -> None:
    """One legend under the panels, with each label once."""
    handles = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if handles:
        figure.legend(handles.values(), list(handles), loc="outside lower center", ncols=columns)


def say_empty(axes: Axes, reason: str) -> None:
    axes.text(0.5, 0.5, reason, ha="center", va="center", color=GREY, transform=axes.transAxes)
    axes.set_axis_off()
