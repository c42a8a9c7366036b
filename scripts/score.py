from functools import cache

from graphdx.core.files import write_tsv
from graphdx.core.runs import Run
from graphdx.core.splits import load_splits
from graphdx.core.spreadsheet import spreadsheet_safe
from graphdx.evaluation.held_out import held_out_predictions
from graphdx.evaluation.results import Results
from graphdx.evaluation.scoring import ScoredRun, comparison_scores, gather, rows_of, summary
from graphdx.models.predictions import Predictions
from graphdx.workflow.job import current_job, results_folder

with current_job() as job:
    stored = Results(results_folder(job))
    shared_splits = cache(
        lambda dataset, *paths: load_splits(stored.cohort(dataset).samples, *paths)
    )
    runs = (
        ScoredRun(
            Run(*run),
            stored.cohort(run[0]),
            shared_splits(run[0], *map(stored.layout, splits)),
            Predictions.load(*map(stored.layout, predictions)),
        )
        for run, splits, predictions in job.params.runs
    )
    sweeps = ((*swept, stored.read(path)) for *swept, path in job.params.sweeps)
    tables = gather((rows_of(run, job.params.specificity) for run in runs), sweeps)
    held_out = held_out_predictions(stored.cohort, tables, job.params.comparison)
    tables["held_out"] = spreadsheet_safe(held_out)
    tables["comparison"] = comparison_scores(tables["scores"], job.params.comparison)
    for name, path in job.output.items():
        write_tsv(summary(tables) if name == "summary" else tables[name], path)
