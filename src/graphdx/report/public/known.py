"""Which of a cohort's features do the public studies know?"""

from graphdx.evaluation.public.conclusions import (
    KNOWN,
    LEADERS,
    OPPOSITE,
    UNMATCHED,
    Conclusions,
)
from graphdx.evaluation.statistics import SIGNIFICANCE, select
from graphdx.report.feature_names import short_names
from graphdx.report.finding import Finding, Tone, series
from graphdx.report.public.sources import counted
from graphdx.report.wording import number


def known_features(found: Conclusions) -> Finding:
    asked, cohort = found.features[found.features["status"] != ""], found.diagnosis.cohort

    def named(status: str, most: int) -> str:
        rows = select(asked, status=status)
        labels = zip(short_names(rows, cohort), rows.itertuples(), strict=True)
        each = [
            f"{name} ({part}{row.agree} of {row.agree + row.disagree} agree; pooled effect "
            f"{number(row.pooled, 2, signed=True)})"
            for name, row in labels
            for part in [f"as part of {row.public_taxon}, " * (row.share_of_taxon < 1)]
        ]
        return series(each, most)

    counts = asked["status"].value_counts()
    which = f"the {counted(len(asked), 'feature')} with q ≤ {SIGNIFICANCE} here"
    if not (asked["q"] <= SIGNIFICANCE).any():
        which = f"the {min(LEADERS, len(asked))} leading features, none significant here"
    known = counts.get(KNOWN, 0)
    text = f"The public studies, pooled, show the same direction for {known or 'none'} of {which}"
    text += f": {named(KNOWN, 3)}." if known else "."
    if OPPOSITE in counts:
        text += f" They show the opposite for {counts[OPPOSITE]}: {named(OPPOSITE, 2)}."
    if UNMATCHED in counts:
        text += f" They have no data on {counts[UNMATCHED]:,}."
    tone: Tone = "warning" if counts.get(OPPOSITE, 0) > known else "plain"
    answer, evidence = f"{known:,} of {len(asked):,}", f"{found.diagnosis.dataset}_known_features"
    return Finding("Which features are known?", answer, tone, text, evidence)
