"""Every claim's verdict on each of its datasets, as tables."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from graphdx.data.catalogue import catalogue
from graphdx.evaluation.results import Results
from graphdx.evaluation.statistics import select
from graphdx.papers.claims.evidence import Evidence
from graphdx.papers.claims.judging import judge
from graphdx.papers.claims.register import Paper, papers
from graphdx.papers.claims.weighing import NOT_TESTABLE, VERDICTS, Judgement
from graphdx.papers.guillemot2011.published import published_name
from graphdx.papers.syama2023.readings import readings
from graphdx.papers.syama2023.sweeps import sized_sweeps
from graphdx.report.item import ReportItem

REAL, SIMULATED, SYNTHETIC = "real cohorts", "simulations", "synthetic cohorts"
SYNTHETIC_NOTE = (
    "The synthetic cohorts' generator saw every label, so they measure the generator: they have "
    "no leak-free verdict, and are counted apart."
)
_VALUES_NOTE = (
    "Scores are fractions, with 95% intervals; a signed value is a lead. A score's interval is for "
    "the paper's own samples, and so narrower than in the other tables, which allow for new ones."
)
_NONE = Judgement("")


def _origin(dataset: str) -> str:
    entry = catalogue()[dataset]
    return SYNTHETIC if entry.synthetic_from else REAL if entry.files else SIMULATED


def _rows(
    results: Results, sweeps: pd.DataFrame, paper: Paper, dataset: str
) -> Iterator[dict[str, str]]:
    def evidence(protocol: str) -> Evidence:
        tables = (select(t, dataset=dataset, protocol=protocol) for t in (results.scores, sweeps))
        return Evidence(results, paper, dataset, protocol, *tables)

    # Without `as_described`, a dataset has one run, which is both as described and leak-free.
    twice = catalogue()[dataset].as_described
    described = evidence("as_described" if twice else "leak_free")
    leak_free = evidence("leak_free") if twice and _origin(dataset) != SYNTHETIC else None
    other_readings = {
        reading.title: replace(described, scores=reading.scores, sweeps=reading.sweeps)
        for reading in (readings(results, dataset) if catalogue()[dataset].published else ())
    }
    for claim in (claim for claim in paper.claims if published_name(dataset) in claim.datasets):
        first = judge(claim, described, other_readings)
        # A claim that names no model is about the cohort, which the protocols share.
        again = "models" in claim.check
        second = judge(claim, leak_free, {}) if leak_free and again else _NONE
        if second.verdict == NOT_TESTABLE:
            second = _NONE
        yield {
            "paper": paper.title,
            "id": claim.id,
            "dataset": dataset,
            "data": _origin(dataset),
            "source": claim.source,
            "claim": claim.claim,
            "published": first.published,
            "ours": first.ours,
            "verdict": first.verdict,
            "reason": first.reason,
            "leak_free_ours": second.ours,
            "leak_free_verdict": second.verdict,
            "leak_free_reason": second.reason,
        }


def claims_table(results: Results) -> pd.DataFrame:
    sweeps, run = sized_sweeps(results), set(results.scores["dataset"])
    # A paper's own cohort, if the user brought it, takes its substitute's place.
    brought = {entry.published_as: name for name, entry in catalogue().items() if name in run}
    return pd.DataFrame(
        row
        for paper in papers()
        for dataset in dict.fromkeys(name for claim in paper.claims for name in claim.datasets)
        for row in _rows(results, sweeps, paper, brought.get(dataset, dataset))
    )


def headlines(table: pd.DataFrame) -> pd.DataFrame:
    chosen = [
        (paper.title, claim.id, dataset)
        for paper in papers()
        for claim in paper.claims
        for dataset in claim.headline
    ]
    rows = pd.DataFrame(chosen, columns=["paper", "id", "dataset"]).merge(table)
    return rows[["paper", "claim", "dataset", "published", "ours", "verdict", "leak_free_verdict"]]


def tally(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {"paper": paper, "data": origin, "protocol": protocol}
        | {verdict.replace(" ", "_"): (rows[column] == verdict).sum() for verdict in VERDICTS}
        for (paper, origin), rows in table.groupby(["paper", "data"], sort=False)
        for protocol, column in (("as_described", "verdict"), ("leak_free", "leak_free_verdict"))
        if rows[column].isin(VERDICTS).any()
    )


def claims(results: Results) -> list[ReportItem]:
    table = claims_table(results)
    return [
        ReportItem(
            "claims_headline",
            "The papers' main claims",
            f"{_VALUES_NOTE} Where a claim makes several comparisons, the weakest is shown. A "
            "leak-free verdict rests on our own settings, so not only leaks set it apart.",
            headlines(table),
        ),
        ReportItem(
            "claims_summary",
            "The papers' claims, counted",
            "A claim counts once for each dataset that it covers, and under leak-free only if that "
            f"is a run of its own. {SYNTHETIC_NOTE} Claims differ in weight, so these counts are a "
            "guide to the full list and not a score.",
            tally(table),
        ),
        ReportItem(
            "claims",
            "The papers' claims",
            "Each is in our words. “Reproduced” needs a 95% interval that bears the claim out, and "
            "“not reproduced” one that rules it out; any other is inconclusive. A claim that only "
            "some readings of the paper reproduce depends on unpublished settings. There is a "
            f"leak-free verdict only where that protocol is a run of its own. {_VALUES_NOTE}",
            table,
        ),
    ]
