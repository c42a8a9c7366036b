"""The step that draws a block of splits, and so decides which samples stay together."""

from graphdx.core.cohort import Cohort
from graphdx.core.config import shipped
from graphdx.core.protocols import Scheme
from graphdx.core.rounds import round_length, split_in_round
from graphdx.core.splits import Split, leave_cohort_out, subjects_per_class
from graphdx.data.catalogue import Dataset
from graphdx.evaluation.redrawn import split_setting_aside

# From these sizes on, a second round costs minutes and hardly moves a score.
_LARGE_SAMPLES, _LARGE_CLASS = 2000, 200


def default_splits(cohort: Cohort) -> int:
    """For a user's cohort: one round, which tests everyone once, if it is large."""
    smallest = min(subjects_per_class(cohort.target, cohort.subjects))
    if len(cohort.samples) < _LARGE_SAMPLES or smallest < _LARGE_CLASS:
        return int(shipped("own_cohort")["splits"])
    return round_length(cohort.target.strata, cohort.subjects, Dataset.test)


def draw_splits(
    cohort: Cohort,
    scheme: Scheme,
    block: str,
    validation: float,
    test: float,
    seed: int,
    in_rounds: bool = False,
) -> list[Split]:
    """`block` is the first and the last split's number, as in "0-9"."""
    strata = cohort.target.strata
    groups = cohort.samples if scheme == "by_sample" else cohort.subjects
    if scheme == "by_cohort":
        return leave_cohort_out(strata, groups, cohort.factors["cohort"], validation, seed)
    first, last = map(int, block.split("-"))
    numbers = range(first, last + 1)
    if in_rounds:
        return [split_in_round(number, strata, groups, test, seed) for number in numbers]
    return [split_setting_aside(each, cohort, groups, validation, test, seed) for each in numbers]
