"""What each of a cohort's tables adds to the others."""

from typing import Any

from graphdx.core.cohort import MAIN
from graphdx.evaluation.data_types import data_type_effects
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.statistics import SIGNIFICANCE
from graphdx.report.cohort.parts import cohort_item
from graphdx.report.finding import Finding, p_is, quoted, series
from graphdx.report.item import ReportItem
from graphdx.report.wording import INTERVAL_NOTE, metric_title


def data_types(diagnosis: Diagnosis) -> ReportItem:
    table = data_type_effects(diagnosis.cohort, diagnosis.scores)
    caption = (
        f"Ridge's test {metric_title(diagnosis.target)} on each table alone, on all the others, "
        "and on all. The difference is all minus the others, on the same splits, with p adjusted "
        f"by Holm's method over the tables. {INTERVAL_NOTE}"
        if len(table)
        else "The cohort has one table."
    )
    return cohort_item(diagnosis, "data_types", "what each data type adds", caption, table)


def _name(row: Any) -> str:
    return "the first table" if row.data_type == MAIN else row.data_type


def _adds(row: Any, chance: float) -> bool:
    """Noise can beat tables that fell below chance, so chance must be beaten too."""
    return bool(row.p_holm <= SIGNIFICANCE and row.difference > 0 and row.all_low > chance)


def _sentence(row: Any, chance: float) -> str:
    if _adds(row, chance):
        meaning = "it adds"
    elif row.p_holm <= SIGNIFICANCE and row.difference < 0:
        meaning = "it is better left out"
    elif row.alone_low > chance:
        meaning = "it has signal, but none that the rest is shown to lack"
    else:
        meaning = "no gain is shown"
    return (
        f"On {_name(row)} alone it is {quoted(row, 'alone')}, and adding that to the rest changes "
        f"it by {quoted(row, 'difference', signed=True)}, adjusted {p_is(row.p_holm)}: {meaning}."
    )


def added_by_data_types(diagnosis: Diagnosis) -> Finding:
    question, evidence = "Does each data type add?", f"{diagnosis.dataset}_data_types"
    table = data_type_effects(diagnosis.cohort, diagnosis.scores)
    if table.empty or table["p_holm"].isna().all():
        return Finding(question, "Not tested", "plain", "This takes at least two splits.", evidence)
    rows, target = list(table.itertuples()), diagnosis.target
    sentences = [
        f"On the tables together, Ridge's {metric_title(target)} is {quoted(rows[0], 'all')}.",
        *(_sentence(row, target.chance) for row in rows),
    ]
    if lacking := diagnosis.cohort.about.get("left_out", {}).get("not_in_every_table"):
        sentences.append(f"The run left out {len(lacking):,} samples that some table lacks.")
    adding = [_name(row) for row in rows if _adds(row, target.chance)]
    answer = f"Only {series(adding)}" if adding else "No gain shown"
    answer = "Yes" if len(adding) == len(rows) else answer
    return Finding(question, answer, "good" if adding else "plain", " ".join(sentences), evidence)
