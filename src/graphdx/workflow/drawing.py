"""What the rules write for a cohort, from a run in memory."""

from pathlib import Path

from graphdx.core import layout
from graphdx.core.files import write_tsv
from graphdx.core.spreadsheet import spreadsheet_safe
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.held_out import held_out_predictions
from graphdx.evaluation.results import Results
from graphdx.evaluation.runner import Runner
from graphdx.evaluation.scoring import comparison_scores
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
    manifests = [results.layout(section.manifest) for section in outputs.sections(plan)]
    held_out = held_out_predictions(results.cohort, runner.gathered(), plan.comparison)
    write_tsv(comparison_scores(results.scores, plan.comparison), folder / layout.SCORES)
    write_tsv(spreadsheet_safe(held_out), folder / layout.HELD_OUT)
    runner.save_models(dataset, folder)
    diagnosis = Diagnosis(results, dataset, plan.models, plan.config["seed"])
    draw_cohort(diagnosis, manifests[0])
    if plan.with_studies:
        draw_studies(diagnosis, manifests[1])
    if plan.with_public:
        draw_public(diagnosis, manifests[-2])
    item = comparison(results, **outputs.compared(plan))
    save_items([item], folder, manifests[-1])
    write_report(results, plan, manifests)
