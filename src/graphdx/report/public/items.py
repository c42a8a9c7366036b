"""The report's section on the public studies."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from graphdx.core import layout
from graphdx.core.files import PathLike, write_tsv
from graphdx.core.spreadsheet import spreadsheet_safe
from graphdx.data.public.catalogue import diseases
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.public.conclusions import UNMATCHED, Conclusions
from graphdx.evaluation.public.pooling import AUC, IN_STUDY
from graphdx.report.cohort.contents import PUBLIC_FIGURES, PUBLIC_TABLES
from graphdx.report.cohort.parts import REFERENCE_LINE, cohort_item, height_for, label_rows
from graphdx.report.feature_names import short_names, with_labels
from graphdx.report.item import ReportItem, save_items
from graphdx.report.public.sources import UNMATCHABLE, disease_name, sources
from graphdx.report.style import (
    ASIDE,
    BLUE,
    GREY,
    INK,
    PAGE,
    VERMILION,
    chance_line,
    draw_intervals,
    new_figure,
    panel_title,
    shared_legend,
)

_FEATURES_SHOWN = 20
_POOLED: dict[str, Any] = {"color": INK, "marker": "D"}


def replication(found: Conclusions) -> ReportItem:
    studies, others = found.studies, found.by_disease
    pooled = {"study": "Pooled"} | studies[["cases", "controls"]].sum().to_dict()
    pooled |= dict(zip(AUC, found.on_public, strict=True))
    own = {"study": "This cohort", "learned_from": "the public studies"} | found.about["on_cohort"]
    rows = [*studies.to_dict("records"), *[pooled] * (len(studies) > 1), own]
    table = pd.DataFrame({"learned_from": "this cohort"} | row for row in rows)
    table = table.drop(columns="disease").fillna({"technology": ""})
    figure, ((left, right),) = new_figure(
        PAGE, 0.4 + height_for(max(len(table), len(others))), 1, 2
    )
    count, places = len(studies), np.arange(len(table))
    draw_intervals(left, places[:count], table[:count], "auc", label="This cohort's model")
    draw_intervals(left, places[count:-1], table[count:-1], "auc", **_POOLED)
    style: dict[str, Any] = {
        "color": VERMILION,
        "marker": "s",
        "label": "The public studies' model",
    }
    draw_intervals(left, places[-1:], table[-1:], "auc", **style)
    kinds = table["technology"].map({"16S": " (16S)"}).fillna("")
    label_rows(left, table["study"].str.replace(r" \+ .*", " and others", regex=True) + kinds)
    draw_intervals(right, [0], others[:1], "auc", **_POOLED, label="Pooled, for the disease")
    style = {"color": GREY, "marker": "D", "label": "Pooled, for another"}
    draw_intervals(right, others.index[1:], others[1:], "auc", **style)
    names = (diseases()[key].name for key in others["disease"])
    label_rows(right, (f"{name} ({n})" for name, n in zip(names, others["studies"], strict=True)))
    for place, (axes, title) in enumerate(((left, "By study"), (right, "By disease"))):
        chance_line(axes)
        panel_title(axes, place, title)
        axes.set(xlim=(min(0.3, axes.get_xlim()[0]), 1), xlabel="AUC")
    shared_legend(figure)
    caption = (
        "(a) A model that learned from this cohort alone, tested in each public study of "
        f"{disease_name(found.about['disease'])}; and last, one that learned from those studies "
        "alone, tested in this cohort. (b) The first model on each disease against its own "
        "controls, with the number of studies. Both models are a ridge plus extra trees on the "
        "shared taxa's ranks within each study, and are not among those ranked. Bars are 95% "
        "intervals over subjects; pooled ones allow for differences between studies, which a few "
        "studies show only roughly."
    )
    title = "replication and specificity"
    return cohort_item(found.diagnosis, "replication", title, caption, table, figure, 2)


def other_diseases(found: Conclusions) -> ReportItem:
    rows = found.by_disease
    table = rows.drop(columns=["scored", "higher", "lower"]).assign(
        disease=[diseases()[key].name for key in rows["disease"]],
        against_the_first=np.select([rows["higher"], rows["lower"]], ["higher", "lower"], ""),
    )
    caption = (
        "The pooled AUC of this cohort's model for each disease, against that disease's own "
        "controls. p is against chance, adjusted for the number of other diseases. The last column "
        "marks a clear difference from the first row. After that row, inflammatory bowel disease "
        "has only the studies that are not filed under one of its forms. Each study's AUC is in "
        f"{layout.ALL_PUBLIC_AUCS.format(dataset=found.diagnosis.dataset)}."
    )
    item = cohort_item(found.diagnosis, "other_diseases", "other diseases", caption, table, None, 2)
    return replace(item, shown=table.drop(columns=["cases", "controls"]))


def known_features(found: Conclusions) -> ReportItem:
    shown = found.features.head(_FEATURES_SHOWN)
    effects, places = shown.filter(regex=f"^{IN_STUDY}").to_numpy(float), np.arange(len(shown))
    figure, ((axes,),) = new_figure(PAGE * 0.8, 0.3 + height_for(len(shown)))
    axes.axvline(0, **REFERENCE_LINE)
    dots = {"s": 7, "color": BLUE, "alpha": 0.5, "linewidths": 0, "label": "A public study"}
    axes.scatter(effects.ravel(), places.repeat(effects.shape[1]), **dots)
    draw_intervals(axes, places, shown, "pooled", **_POOLED, label="Pooled")
    axes.plot(shown["effect"], places, "s", color=VERMILION, label="This cohort")
    for place in places[shown["pooled"].isna()]:
        side = "right" if shown["effect"].iloc[place] > 0 else "left"
        axes.text(0, place, f"  {UNMATCHED}  ", ha=side, **ASIDE)
    label_rows(axes, short_names(shown, found.diagnosis.cohort))
    axes.set_xlabel("Effect (above 0 is higher in cases)")
    shared_legend(figure)
    caption = (
        f"This cohort's {len(shown)} leading features. An effect is twice a feature's own AUC less "
        "one. An OTU or a sequence is set beside its whole genus, as is a species if the studies "
        "are all 16S. The features were chosen in this cohort, so its effects are overstated; the "
        "public ones are not. The others, and each study's effect, are in "
        f"{layout.ALL_KNOWN_FEATURES.format(dataset=found.diagnosis.dataset)}."
    )
    columns = ["feature", "effect", "q", "public_taxon", "pooled", "pooled_low", "pooled_high"]
    table = shown[[*columns, "status", "agree", "disagree", "disagreeing_studies"]]
    return cohort_item(
        found.diagnosis, "known_features", "known features", caption, table, figure, 2
    )


def public_studies(found: Conclusions) -> ReportItem:
    caption = (
        "The atlas's cohorts of this disease, and any other that was left out. The TSV has their "
        f"citations. {UNMATCHABLE}"
    )
    table = sources(found)
    item = cohort_item(found.diagnosis, "public_studies", "public studies", caption, table)
    return replace(item, shown=table.drop(columns=["disease", "source"]))


def _nothing(found: Conclusions, what: str) -> ReportItem:
    figure = new_figure(1, 1)[0] if what in PUBLIC_FIGURES else None
    reason = found.about["declined"]
    return cohort_item(found.diagnosis, what, what, reason, pd.DataFrame(columns=["study"]), figure)


def draw_public(diagnosis: Diagnosis, manifest: PathLike) -> None:
    found, out = Conclusions(diagnosis), diagnosis.results.layout
    items = [_nothing(found, what) for what in (*PUBLIC_FIGURES, PUBLIC_TABLES[0])]
    features = pd.DataFrame(columns=["feature"])
    if not found.about["declined"]:
        items = [item(found) for item in (replication, other_diseases, known_features)]
        features = with_labels(found.features, diagnosis.cohort)
    write_tsv(spreadsheet_safe(features), out(layout.ALL_KNOWN_FEATURES, dataset=diagnosis.dataset))
    write_tsv(found.aucs, out(layout.ALL_PUBLIC_AUCS, dataset=diagnosis.dataset))
    save_items([*items, public_studies(found)], out.folder, manifest)
