from graphdx.claims.verdicts import claims
from graphdx.exhibits.exhibit import save_exhibits
from graphdx.pipeline.job import current_job
from graphdx.scoring.results import Results

with current_job() as job:
    save_exhibits(claims(Results(job.params.results)), job.params.results, job.output.manifest)
