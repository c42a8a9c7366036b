from pathlib import Path

from graphdx.papers.reference.record import write_reference
from graphdx.workflow.job import current_job, results_folder

with current_job() as job:
    folder = Path(job.output[0]).parent
    write_reference(results_folder(job), job.input.manifests, job.input.provenance, folder)
