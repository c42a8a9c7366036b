"""The public cohorts that the benchmark times."""

from functools import cache

from graphdx.core.cohort import Cohort
from graphdx.data.catalogue import catalogue
from graphdx.data.making import make_cohort


@cache
def public_cohort(name: str) -> Cohort:
    entry = catalogue()[name]
    return make_cohort(f"graphdx.{entry.reader}", entry.options, entry.files)
