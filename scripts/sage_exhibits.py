from graphdx.exhibits.exhibit import save_exhibits
from graphdx.exhibits.sage.study import sage_exhibits
from graphdx.pipeline.job import current_job
from graphdx.scoring.results import Results

with current_job() as job:
    params = job.params
    exhibits = sage_exhibits(
        Results(params.results), params.datasets, params.models, params.training
    )
    save_exhibits(exhibits, params.results, job.output.manifest)
