from graphdx.exhibits.comparison import comparison
from graphdx.exhibits.exhibit import save_exhibits
from graphdx.pipeline.job import current_job
from graphdx.scoring.results import Results

with current_job() as job:
    exhibit = comparison(Results(job.params.results), **job.params.runs)
    save_exhibits([exhibit], job.params.results, job.output.manifest)
