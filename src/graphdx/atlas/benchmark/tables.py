"""The benchmark's tables, from each protocol's AUCs by cohort and model."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from graphdx.atlas.benchmark.comparisons import FOREST, compare, over_studies, summary
from graphdx.atlas.benchmark.plan import DESIGNS, WITHIN
from graphdx.data.public.catalogue import cohorts

Aucs = Mapping[str, pd.DataFrame]

_LEAD = ["cohorts", "studies", "difference", "difference_low", "difference_high"]


def _column(aucs: pd.DataFrame, model: str) -> pd.Series:
    """Blank for a model that was not run."""
    return aucs.reindex(columns=[model])[model]


def comparisons(aucs: Aucs) -> pd.DataFrame:
    tables = (compare(each).assign(protocol=protocol) for protocol, each in aucs.items())
    return pd.concat(tables, ignore_index=True)


def models(aucs: Aucs) -> pd.DataFrame:
    """Each model's mean AUC and its lead over the forest, from the best within cohorts down."""
    means = aucs[WITHIN].apply(lambda column: over_studies(column).mean)
    rows = [
        {"protocol": protocol, "model": model, "auc": over_studies(_column(each, model)).mean}
        | summary(_column(each, model) - _column(each, FOREST), "difference")
        for protocol, each in aucs.items()
        for model in means.sort_values(ascending=False).index
    ]
    return pd.DataFrame(rows)


def stack_by_half(aucs: Aucs) -> pd.DataFrame:
    halves = {"Development": {"development"}, "Held out": {"held_out"}}
    halves["All"] = {"development", "held_out"}
    rows = []
    for protocol, each in aucs.items():
        lead = _column(each, "stack") - _column(each, FOREST)
        for title, half in halves.items():
            chosen = lead[[cohorts()[name].half in half for name in lead.index]]
            rows.append({"protocol": protocol, "half": title} | summary(chosen, "difference"))
    return pd.DataFrame(rows, columns=["protocol", "half", *_LEAD])


def beside_published(aucs: Aucs, published: pd.DataFrame) -> pd.DataFrame:
    """Plain means over the cohorts that both have, as Li et al. take them."""
    rows = []
    for protocol, each in aucs.items():
        both = each.join(published[protocol].dropna().rename("published"), how="inner")
        unflagged = both.loc[[not cohorts()[name].flag for name in both.index]]
        parts = {"All": both} if len(unflagged) < len(both) else {}
        for title, part in (parts | {"Not flagged": unflagged}).items():
            row: dict[str, Any] = {"protocol": protocol, "which": title, "cohorts": len(part)}
            columns = {"published_forest": "published", "our_forest": FOREST, "our_stack": "stack"}
            rows.append(row | {key: _column(part, name).mean() for key, name in columns.items()})
    return pd.DataFrame(rows)


def published_pairs(aucs: Aucs, published: pd.DataFrame) -> pd.DataFrame:
    pairs = pd.DataFrame({"published": published[WITHIN], "ours": _column(aucs[WITHIN], FOREST)})
    return pairs.assign(flagged=[bool(cohorts()[name].flag) for name in pairs.index]).dropna()


def per_cohort(aucs: Aucs, published: pd.DataFrame) -> pd.DataFrame:
    """A row for each protocol and cohort, with every model's AUC."""
    rows = [
        {"protocol": protocol, "cohort": name}
        | {key: getattr(entry, key) for key in ("disease", "technology", "study", "half", "counts")}
        | {"samples": entry.cases + entry.controls, "published": published[protocol].get(name)}
        | dict(aucs[protocol].loc[name])
        for protocol in DESIGNS
        for name, entry in cohorts().items()
        if protocol in aucs and name in aucs[protocol].index
    ]
    return pd.DataFrame(rows).astype({"published": float})
