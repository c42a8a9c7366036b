"""What every figure of the papers owes its reader."""

import re

from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D

from graphdx.report.style import BAND, GREY, INK

# Row stripes, guides, and ink that tells nothing apart.
NEUTRAL = {to_hex(colour) for colour in (BAND, GREY, INK, "white")}
DIFFERENCE = re.compile(r"change|gain|lead|less|differen|minus", re.IGNORECASE)
BASELINES = {"AUC|ccuracy": {"Chance"}, "F1": {"Calling everyone a case"}}


def colours(artist):
    if isinstance(artist, Line2D):
        return {to_hex(artist.get_color())}
    found = artist.get_color() if isinstance(artist, LineCollection) else artist.get_facecolor()
    return {to_hex(each) for each in ([found] if isinstance(found, tuple) else found)}


def is_band(patch):
    return (patch.get_alpha() or 1) < 0.5


def figure_faults(figure):
    """A line for each repeated or missing letter, missing baseline, and unexplained mark."""
    panels = [axes for axes in figure.axes if axes.axison and axes.get_label() != "<colorbar>"]
    legends = [*figure.legends, *filter(None, (axes.get_legend() for axes in panels))]
    keys = [handle for legend in legends for handle in legend.legend_handles]
    named = {text.get_text() for legend in legends for text in legend.get_texts()}
    faults = []

    titles = [re.match(r"([a-z]+)   ", axes.get_title("left")) for axes in panels]
    letters = [title[1] for title in titles if title]
    if len(panels) > 1 and len(set(letters)) < len(panels):
        faults.append(f"{len(panels)} panels have the letters {''.join(letters)}")

    used = set()
    for place, axes in enumerate(panels):
        drawn = {line.get_label() for line in axes.lines} & named
        for label in (axes.get_xlabel(), axes.get_ylabel()):
            for score, baselines in BASELINES.items():
                if re.search(score, label) and not DIFFERENCE.search(label):
                    faults += [f"panel {place} has no baseline for {label}"] * (
                        not drawn & baselines
                    )
        used = used.union(*map(colours, [*axes.lines, *axes.collections, *axes.patches]))
        bands = [patch for patch in axes.patches if is_band(patch)]
        faults += [
            f"panel {place} has an unnamed band" for band in bands if band.get_label() not in named
        ]

    unexplained = used - NEUTRAL - set().union(*map(colours, keys))
    if unexplained and len(used - NEUTRAL) > 1:
        faults.append(f"no legend for {', '.join(sorted(unexplained))}")
    return faults
