from graphdx.data.cohort import Cohort
from graphdx.data.synthetic import synthesise
from graphdx.pipeline.job import current_job

with current_job() as job:
    synthesise(Cohort.load(job.input[0]), job.params.scale, job.params.seed).save(job.output[0])
