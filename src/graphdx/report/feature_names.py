"""Labels for features that fit in a sentence or on an axis, and are never shared."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

import pandas as pd

from graphdx.core.cohort import Cohort
from graphdx.data.taxa.features import sequence_hash
from graphdx.data.taxa.lineages import Taxon, parse
from graphdx.data.taxa.names import DOMAIN, RANKS, SPECIES, STRAIN, key, rank_by_form
from graphdx.report.wording import LABEL_WIDTH, clipped

# A rank's prefix, or several ranks. A gene or a metabolite can look like a bare Latin name.
_RANKED = re.compile(r"\W*(?:D_\d|sk|[dkpcofgst])(?:__|:)|(?:[^;|]*[;|]){3}")
_SEVERAL_PARTS = re.compile(r"[A-Z][a-z]+\W")
_parse = cache(parse)


def _lineage_in(feature: str) -> Taxon | None:
    if _RANKED.match(feature):
        return _parse(feature)
    taxon = _parse(feature) if _SEVERAL_PARTS.match(feature) else None
    has_domain = taxon and taxon.names[0] and rank_by_form(taxon.names[0]) == DOMAIN
    return taxon if has_domain else None


def _lowest(taxon: Taxon) -> str:
    if len(taxon.names) > STRAIN and taxon.names[SPECIES] not in taxon.name:
        return " ".join(taxon.names[SPECIES:]).strip()
    return taxon.name


def short_name(feature: str, lineage: str) -> str:
    """A clade's last rank; an identifier with its taxon; the start of a sequence or its hash."""
    if own := _lineage_in(feature):
        return f"{own.remainder} {_lowest(own)}".strip()
    name = f"{feature[:10]}…" if sequence_hash(feature) else feature
    if not (taxon := _parse(lineage) if lineage else None):
        return name
    lowest = _lowest(taxon)
    if any(key(lowest) in key(re.sub(gap, " ", feature)) for gap in ("_", "[_-]")):
        return name
    return f"{name} ({lowest})"


def _differences(taxa: list[Taxon | None]) -> list[str]:
    """Of namesakes: the deepest clade that is not the same for all, or else their ranks."""
    padded = [(*(each.names if each else ()), *[""] * len(RANKS))[: len(RANKS)] for each in taxa]
    for clades in reversed(list(zip(*padded, strict=True))):
        if len(set(clades)) > 1:
            return list(clades)
    ranks = [RANKS[each.rank] if each else "" for each in taxa]
    return ranks if len(set(ranks)) > 1 else [""] * len(taxa)


def _ending_in(label: str, ending: str) -> str:
    return clipped(label, LABEL_WIDTH - len(ending)) + ending


def _named(cohort: Cohort) -> Iterator[tuple[str, str, str]]:
    """Each feature's short name, its own, and its lineage."""
    for place, (name, table) in enumerate(cohort.tables.items()):
        lineages = table.annotations.get("lineage", [""] * len(table.features))
        for feature, lineage in zip(table.features.tolist(), map(str, lineages), strict=True):
            yield f"{name}: " * bool(place) + short_name(feature, lineage), feature, lineage


@lru_cache(maxsize=1)
def feature_labels(cohort: Cohort) -> dict[str, str]:
    """Decided over the whole cohort, so that a feature has one label wherever it is shown."""
    names, features, lineages = zip(*_named(cohort), strict=True)
    labels, sharing = list(map(clipped, names)), defaultdict(list)
    for place, label in enumerate(labels):
        sharing[label].append(place)
    for places in (each for each in sharing.values() if len(each) > 1):
        taxa = [_lineage_in(features[each]) or _parse(lineages[each]) for each in places]
        for place, difference in zip(places, _differences(taxa), strict=True):
            if difference:
                labels[place] = _ending_in(names[place], f" ({clipped(difference, 22)})")
    # What is left gets its place among the features, which no other has.
    while shared := {label for label, count in Counter(labels).items() if count > 1}:
        labels = [
            _ending_in(label, f" #{place}") if label in shared else label
            for place, label in enumerate(labels, 1)
        ]
    _parse.cache_clear()
    return dict(zip(cohort.features.tolist(), labels, strict=True))


def short_names(table: pd.DataFrame, cohort: Cohort) -> list[str]:
    labels = feature_labels(cohort)
    return [labels.get(feature, feature) for feature in table["feature"].astype(str)]


def with_labels(table: pd.DataFrame, cohort: Cohort) -> pd.DataFrame:
    """For a TSV, where a reader looks up the whole name of a label."""
    return table.assign(label=short_names(table, cohort)) if "feature" in table else table
