"""What a model must beat."""

from matplotlib.axes import Axes

from graphdx.core.cohort import Cohort
from graphdx.report.style import all_cases_line

F1_NOTE = "The grey line is the F1 of calling all samples cases, the most that guessing gives."


def f1_line(axes: Axes, cohort: Cohort, across: bool = True) -> None:
    share = float(cohort.labels.mean())
    all_cases_line(axes, 2 * share / (1 + share), across)
