from graphdx.pipeline.job import current_job
from graphdx.report.page import write_report

with current_job() as job:
    write_report(job.params.config, job.input.manifests, **job.output)
