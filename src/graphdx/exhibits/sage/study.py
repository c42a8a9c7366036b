"""All the first paper's exhibits, in its order."""

from collections.abc import Iterator, Mapping, Sequence

from graphdx.exhibits.exhibit import Exhibit
from graphdx.exhibits.sage.case_study import case_study
from graphdx.exhibits.sage.contents import (
    BASE_COUNT_TABLES,
    CASE_STUDY_TABLES,
    SCORE_TABLES,
    real,
    tables,
)
from graphdx.exhibits.sage.scores import figure_6, scores
from graphdx.exhibits.sage.setup import table_2, table_3
from graphdx.exhibits.sage.sweeps import base_counts, figure_4, figure_5, sized_sweeps
from graphdx.scoring.results import Results


def sage_exhibits(
    results: Results, datasets: Sequence[str], models: Sequence[str], training: Mapping[str, object]
) -> Iterator[Exhibit]:
    sweeps, filled = sized_sweeps(results), tables(datasets)
    yield table_2(results, datasets)
    if real(datasets):
        yield figure_4(sweeps, real(datasets))
        yield figure_5(sweeps, real(datasets))
        yield figure_6(results, real(datasets))
    yield table_3(results, datasets, training)
    for name, members in filled.items():
        if name in BASE_COUNT_TABLES:
            yield base_counts(sweeps, name, members)
        elif name in SCORE_TABLES:
            yield scores(results, name, members, models)
        elif name in CASE_STUDY_TABLES:
            yield case_study(results, name, members)
