"""The report: one HTML file that needs no network and runs no script."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd
import yaml

from graphdx.core.cohort import Cohort
from graphdx.core.files import PathLike, read_json, write_json, write_text
from graphdx.core.layout import REPORT
from graphdx.evaluation.datasets import controls_left_out
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.public.conclusions import Conclusions
from graphdx.evaluation.results import Results
from graphdx.evaluation.statistics import RUN
from graphdx.report.counts import cohort_counts
from graphdx.report.finding import Verdict, series
from graphdx.report.glossary import terms_in
from graphdx.report.groups import compared
from graphdx.report.methods.paragraph import methods, methods_text
from graphdx.report.provenance import provenance
from graphdx.report.public.record import public_record
from graphdx.report.tables import readable
from graphdx.report.verdict import (
    DISCLAIMER,
    as_text,
    brief_verdict,
    cohort_verdict,
)
from graphdx.report.wording import heading, model_title, protocol_title

_STUDY_TITLES = {
    "comparison": "All models",
    "boosting_graphsage": "Boosting GraphSAGE",
    "claims": "The papers' claims",
}


class Study(NamedTuple):
    name: str
    title: str
    items: list[dict[str, Any]]  # a manifest's entries


def _study(manifest: Path, plan: Plan) -> Study:
    name = manifest.stem
    dataset, dot, part = name.partition(".")
    aspect = {"studies": "by study", "public": "beside public studies"}.get(part, "in detail")
    alone = len(plan.config["datasets"]) == 1
    title = _STUDY_TITLES.get(name, heading(name))
    if dot:
        title = aspect.capitalize() if alone else f"{plan.title(dataset)} {aspect}"
    items = [each for each in read_json(manifest) if each["rows"]]
    if (
        name == "comparison"
        and alone
        and plan.study("diagnostics")
        and plan.config["protocols"] == ["leak_free"]
    ):
        items = [each | {"has_figure": False} for each in items]  # the ranking shows the same
    return Study(name, title, items)


def _page_title(plan: Plan, cohorts: Mapping[str, Cohort]) -> str:
    first, *others = names = plan.config["datasets"]
    if not others:
        return f"{plan.config['title'] or plan.title(first)}: {compared(cohorts[first])}"
    listing = series(list(map(plan.title, names))) if len(names) == 2 else f"{len(names)} datasets"
    return plan.config["title"] or f"Disease prediction: {listing}"


def _terms(verdicts: Sequence[Verdict], studies: Sequence[Study], plan: Plan) -> dict[str, str]:
    items = (each for study in studies for each in study.items)
    texts = (" ".join([each["title"], each["caption"], *each["columns"]]) for each in items)
    return terms_in(" ".join([as_text(verdicts), *texts]), plan.models)


def run_verdicts(results: Results, plan: Plan, further: Sequence[Verdict] = ()) -> list[Verdict]:
    diagnosed = plan.study("diagnostics")
    diagnoses = {
        name: Diagnosis(results, name, plan.models, plan.config["seed"])
        for name in plan.config["datasets"]
        if "leak_free" in plan.dataset(name).protocols
    }
    verdicts = [
        *(
            cohort_verdict(diagnoses[name], plan.title(name), name in plan.consulting)
            for name in diagnosed
        ),
        *further,
        brief_verdict([each for name, each in diagnoses.items() if name not in diagnosed]),
    ]
    return [verdict for verdict in verdicts if verdict.findings]


def verdict_record(results: Results, plan: Plan) -> dict[str, dict[str, Any]]:
    """The content of verdict.json."""
    return {
        name: each.summary | (public_record(Conclusions(each)) if name in plan.consulting else {})
        for name in plan.study("diagnostics")
        for each in [Diagnosis(results, name, plan.models, plan.config["seed"])]
    }


def _sizes(cohorts: Mapping[str, Cohort], plan: Plan) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "dataset": plan.title(name),
            "kind": ", ".join(each.kind for each in cohort.tables.values()),
        }
        | cohort_counts(cohort)
        for name, cohort in cohorts.items()
    ).convert_dtypes()


def _declined(results: Results, plan: Plan) -> pd.DataFrame:
    """One row for a model that declines a dataset for one reason under several protocols."""
    unplanned = pd.DataFrame(
        [
            (dataset, "leak_free", model, reason)
            for dataset in plan.study("diagnostics")
            for model, reason in controls_left_out(plan.config["cohorts"].get(dataset, {})).items()
        ],
        columns=[*RUN, "reason"],
    )
    declined = pd.concat([results.declined, unplanned]).drop_duplicates(list(RUN))
    protocols = declined.groupby(["dataset", "model", "reason"], sort=False)["protocol"]
    joined = protocols.agg(lambda names: ", ".join(map(protocol_title, names)))
    table = joined.rename("protocols").reset_index()[["dataset", "model", "protocols", "reason"]]
    return table.assign(dataset=table["dataset"].map(plan.title))


def _devices(results: Results) -> pd.DataFrame:
    models = results.devices.groupby(["device", "precision"])["model"]
    joined = models.agg(lambda names: ", ".join(map(model_title, names.unique())))
    return joined.rename("models").reset_index()


def render(folder: PathLike, template: str, **content: Any) -> str:
    def picture(name: str) -> str:
        png = Path(folder, f"figures/{name}.png").read_bytes()
        return f"data:image/png;base64,{b64encode(png).decode()}"

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("graphdx.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        picture=picture,
        heading=heading,
        readable=lambda table: readable(pd.DataFrame(table), digits=1),
        yaml=lambda value: yaml.safe_dump(
            value, sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
    )
    return environment.get_template(template).render(content)


def write_report(
    results: Results, plan: Plan, manifests: Sequence[PathLike], further: Sequence[Verdict] = ()
) -> None:
    """Write the page, its verdict as plain text and as JSON, its methods, and its provenance."""
    config = plan.config
    studies = [_study(Path(manifest), plan) for manifest in manifests]
    cohorts = {name: results.cohort(name) for name in plan.datasets}
    verdicts, origin = run_verdicts(results, plan, further), provenance(results, cohorts, plan)
    studies = [study for study in studies if study.items]
    paragraphs = methods(results, plan, origin)
    html = render(
        results.layout.folder,
        "report.html",
        config=config,
        plan=plan,
        title=_page_title(plan, cohorts),
        terms=_terms(verdicts, studies, plan),
        methods=paragraphs,
        verdicts=verdicts,
        disclaimer=DISCLAIMER,
        studies=studies,
        cohorts=cohorts,
        sizes=_sizes(cohorts, plan),
        declined=_declined(results, plan),
        devices=_devices(results),
        provenance=origin,
    )
    write_json(origin, results.layout(REPORT["record"]))
    write_json(verdict_record(results, plan), results.layout(REPORT["answers"]))
    write_text(as_text(verdicts), results.layout(REPORT["verdict"]))
    write_text(methods_text(paragraphs), results.layout(REPORT["methods"]))
    write_text(html, results.layout(REPORT["page"]))
