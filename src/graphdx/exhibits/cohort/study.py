"""A cohort's exhibits, in the order of the verdict's questions."""

from graphdx.analysis.diagnosis import Diagnosis
from graphdx.exhibits.cohort.controls import confounders, controls
from graphdx.exhibits.cohort.curves import curves
from graphdx.exhibits.cohort.importance import importance
from graphdx.exhibits.cohort.md_graph import graph_picture
from graphdx.exhibits.cohort.models import comparison, graph_effect, permutation_test, transfer
from graphdx.exhibits.exhibit import Exhibit

_EXHIBITS = (
    permutation_test,
    comparison,
    curves,
    graph_effect,
    graph_picture,
    controls,
    confounders,
    transfer,
    importance,
)


def cohort_exhibits(diagnosis: Diagnosis) -> list[Exhibit]:
    return [exhibit(diagnosis) for exhibit in _EXHIBITS]
