from graphdx.atlas.benchmark.reference import write_reference
from graphdx.workflow.job import current_job, results_folder

with current_job() as job:
    write_reference(results_folder(job), job.input[0], job.output.page, job.output.folder)
