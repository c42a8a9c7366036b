"""The verdict in plain sentences, computed from the results. docs/report.md states its rules."""

from collections.abc import Iterable, Sequence

from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.public.conclusions import Conclusions
from graphdx.evaluation.statistics import SIGNIFICANCE
from graphdx.evaluation.thresholds import threshold_metrics_in
from graphdx.report.call_finding import calls
from graphdx.report.cohort.classes import every_group
from graphdx.report.cohort.data_types import added_by_data_types
from graphdx.report.cohort.network import coverage, weights_of
from graphdx.report.cohort.panel import panel
from graphdx.report.feature_finding import features
from graphdx.report.finding import Finding, Verdict, quoted
from graphdx.report.model_findings import best_model, graph
from graphdx.report.public.findings import public_findings, public_headline
from graphdx.report.signal_finding import headline, signal
from graphdx.report.source_findings import (
    confounding,
    covariates,
    covariates_suffice,
)
from graphdx.report.transfer_finding import failed_transfer, transfer
from graphdx.report.wording import dataset_title, metric_title, model_title, printable

DISCLAIMER = "For research, not diagnosis. Ranges in brackets are 95% intervals."


def cohort_verdict(diagnosis: Diagnosis, title: str = "", public: bool = False) -> Verdict:
    """Without a signal, a ranking of models or features is noise, and none is given. `public` is
    whether the cohort named a disease."""
    found, scored = diagnosis.has_signal, set(diagnosis.scores["model"])
    graphs = diagnosis.cohort.graphs
    # Is it real? How good is it? What is it made of?
    asked = {
        signal: True,
        confounding: found or diagnosis.answer == "confounded",
        covariates: {"covariates", "combined"} <= scored,
        best_model: found,
        calls: found and bool(diagnosis.best and threshold_metrics_in(diagnosis.scores)),
        every_group: found,
        transfer: found and "cohort" in scored,
        added_by_data_types: len(diagnosis.cohort.tables) > 1,
        features: found,
        panel: found and "panel" in set(diagnosis.ranking["model"]),
        graph: found and len(diagnosis.graph_effects) > 0,
        coverage: ("given" in graphs or bool(found and graphs)) and len(weights_of(diagnosis)) > 0,
    }
    answers = (answer(diagnosis) for answer, applies in asked.items() if applies)
    caveats = {
        covariates_suffice: found and asked[covariates],
        failed_transfer: asked[transfer],
    }
    sentences = [headline, *(caveat for caveat, applies in caveats.items() if applies)]
    lead, findings = "".join(each(diagnosis) for each in sentences), list(filter(None, answers))
    if public:
        concluded = Conclusions(diagnosis)
        lead, findings = lead + public_headline(concluded), findings + public_findings(concluded)
    return Verdict(title or dataset_title(diagnosis.dataset), lead, findings)


def _in_brief(diagnosis: Diagnosis) -> Finding:
    title = dataset_title(diagnosis.dataset)
    if not diagnosis.best:
        return Finding(title, "Not tested", "plain", "No model has leak-free scores.", "comparison")
    best, score = next(diagnosis.ranking.itertuples()), metric_title(diagnosis.target)
    value = quoted(best, diagnosis.target.metric)
    if diagnosis.chance_p > SIGNIFICANCE:
        text = (
            f"The leading {score} is {value}. Allowing for the models tried, {best.splits} "
            "splits do not show that to be above chance."
        )
        return Finding(title, "Not shown", "plain", text, "comparison")
    text = f"{model_title(best.model)} has the highest mean {score}, {value}."
    return Finding(title, "Above chance", "good", text, "comparison")


def brief_verdict(diagnoses: Sequence[Diagnosis]) -> Verdict:
    """For the datasets that are compared, but not listed under `studies.diagnostics`."""
    findings = [_in_brief(each) for each in diagnoses]
    above = sum(finding.tone == "good" for finding in findings)
    total = f"{above} of {len(findings)} shown to be above chance, by leak-free scores alone."
    return Verdict("Datasets in brief", total, findings)


def as_text(verdicts: Iterable[Verdict]) -> str:
    lines = []
    for verdict in verdicts:
        lines.append(f"{verdict.title}: {verdict.headline}")
        lines += [f"- {each.question} [{each.answer}] {each.text}" for each in verdict.findings]
        lines.append("")
    return "\n".join([*map(printable, lines), DISCLAIMER, ""])
