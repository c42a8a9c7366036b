from graphdx.exhibits.exhibit import save_exhibits
from graphdx.exhibits.gcda.study import gcda_exhibits
from graphdx.pipeline.job import current_job
from graphdx.scoring.results import Results

with current_job() as job:
    exhibits = gcda_exhibits(Results(job.params.results), job.params.datasets)
    save_exhibits(exhibits, job.params.results, job.output.manifest)
