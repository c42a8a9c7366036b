"""One claim's verdict on one dataset: by its test, and under each reading of the paper."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import pandas as pd

from graphdx.evaluation.statistics import SIGNIFICANCE, mean_interval
from graphdx.papers.claims import rankings, values
from graphdx.papers.claims.evidence import Evidence, Untestable
from graphdx.papers.claims.register import Claim
from graphdx.papers.claims.weighing import (
    DEPENDS,
    INCONCLUSIVE,
    NOT_REPRODUCED,
    NOT_TESTABLE,
    REPRODUCED,
    VERDICTS,
    Judgement,
)
from graphdx.report.finding import series
from graphdx.report.wording import is_substitute

TESTS: dict[str, Callable[..., Judgement]] = {
    test.__name__: test
    for test in (
        *(values.reaches, values.matches),
        *(values.counts, values.same_covariance_verdict, values.small_alpha),
        *(rankings.beats, rankings.no_worse, rankings.similar, rankings.best_among),
        *(rankings.best_setting, rankings.above_real, rankings.exceeds_earlier_work),
    )
}
_WORST_FIRST = NOT_REPRODUCED, INCONCLUSIVE, REPRODUCED


def _test(claim: Claim, evidence: Evidence) -> Judgement:
    arguments = dict(claim.check)
    try:
        return TESTS[arguments.pop("test")](evidence, **arguments)
    except Untestable as missing:
        return Judgement(NOT_TESTABLE, str(missing))


def _on_splits_of(reading: Evidence, ours: Evidence) -> Evidence:
    scores, sweeps = (
        table[table["split"].isin(reading.scores["split"])] for table in (ours.scores, ours.sweeps)
    )
    return replace(ours, scores=scores, sweeps=sweeps)


def _moved(ours: Judgement, other: Judgement, level: float) -> bool:
    """Whether a reading shifts the comparison that parts the two verdicts, beyond chance."""
    if INCONCLUSIVE not in (ours.verdict, other.verdict):
        return True  # the two intervals lie on opposite sides
    worse = min(ours, other, key=lambda each: _WORST_FIRST.index(each.verdict))
    before, after = (pd.Series(each.parts[worse.weakest].by_split) for each in (ours, other))
    # Both are of these same samples, so the standard error is the plain one.
    return mean_interval(after - before, 0).p < level


def _across_readings(
    claim: Claim, judged: Judgement, evidence: Evidence, readings: Mapping[str, Evidence]
) -> Judgement:
    """A claim depends on the settings if it is reproduced under some readings and not all."""
    # Readings that differ only in what this claim does not measure are one, under the first name.
    distinct: dict[str, Judgement] = {}
    for title, reading in readings.items():
        other = _test(claim, replace(reading, item=claim.item, reading=title, ours=evidence))
        if other.verdict != NOT_TESTABLE and other not in (judged, *distinct.values()):
            distinct[title] = other
    others: dict[str, list[str]] = {}
    for title, other in distinct.items():
        # Among many reruns of a verdict near its edge, one would cross it by luck alone.
        verdict = other.verdict
        if verdict == judged.verdict or not _moved(judged, other, SIGNIFICANCE / len(distinct)):
            continue
        # A reading may have fewer splits, and what comes of that alone is not the reading's doing.
        if _test(claim, _on_splits_of(readings[title], evidence)).verdict != verdict:
            example = f"“{title}”" if verdict in others else f"“{title}” [{other.ours}]"
            others.setdefault(verdict, []).append(example)
    if not others:
        return judged
    elsewhere = "; ".join(
        f"{verdict} with {series(others[verdict], 1)}" for verdict in VERDICTS if verdict in others
    )
    reason = f"{judged.reason} As we read the paper it is {judged.verdict}; {elsewhere}.".strip()
    # Few splits leave any claim open, so a reading speaks for one only by reproducing it.
    depends = REPRODUCED in (judged.verdict, *others)
    return judged._replace(verdict=DEPENDS if depends else judged.verdict, reason=reason)


def judge(claim: Claim, evidence: Evidence, readings: Mapping[str, Evidence]) -> Judgement:
    """A claim that `needs` something has no verdict, but shows our value if there is one."""
    if is_substitute(evidence.dataset):
        return Judgement(NOT_TESTABLE, "Our cohort is a substitute, and has no signal.")
    evidence = replace(evidence, item=claim.item)
    testable = claim.check and not evidence.scores.empty
    judged = _test(claim, evidence) if testable else Judgement(NOT_TESTABLE, "Not in this run.")
    if claim.needs:
        return judged._replace(verdict=NOT_TESTABLE, reason=f"Needs {claim.needs}.")
    if judged.verdict == NOT_TESTABLE:
        return judged
    return _across_readings(claim, judged, evidence, readings)
