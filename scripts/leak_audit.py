from graphdx.exhibits.audit.figure import leak_audit
from graphdx.exhibits.exhibit import save_exhibits
from graphdx.pipeline.job import current_job
from graphdx.scoring.results import Results

with current_job() as job:
    exhibit = leak_audit(Results(job.params.results), job.params.datasets)
    save_exhibits([exhibit], job.params.results, job.output.manifest)
