"""What the rules write for a cohort, from a run in memory."""

from pathlib import Path

from graphdx.core import layout
from graphdx.core.files import write_tsv
from graphdx.core.spreadsheet import spreadsheet_safe
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.results import Results
from graphdx.evaluation.runner import Runner
from graphdx.report.cohort.studies import draw_studies
from graphdx.report.cohort.study import draw_cohort
from graphdx.report.comparison import comparison
from graphdx.report.item import save_items
from graphdx.report.page import write_report
from graphdx.report.public.items import draw_public
from graphdx.workflow import outputs


def draw_run(runner: Runner, results: Results, dataset: str) -> None:
    """Into the folder that `results` draws in."""
    plan, folder = runner.plan, Path(results.layout.folder)

    def manifest(section: outputs.Section) -> str:
        return results.layout(section.manifest)

    write_tsv(runner.scores, folder / layout.SCORES)
    write_tsv(spreadsheet_safe(runner.held_out), folder / layout.HELD_OUT)
    runner.save_models(dataset, folder)
    diagnosis = Diagnosis(results, dataset, plan.models, plan.config["seed"])
    draw_cohort(diagnosis, manifest(outputs.diagnostics(plan, dataset)))
    if plan.with_studies:
        draw_studies(diagnosis, manifest(outputs.studies(dataset)))
    if plan.with_public:
        draw_public(diagnosis, manifest(outputs.public(dataset)))
    item = comparison(results, **outputs.compared(plan))
    save_items([item], folder, manifest(outputs.COMPARISON))
    write_report(results, plan, list(map(manifest, outputs.sections(plan))))
