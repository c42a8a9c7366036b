from graphdx.atlas.benchmark.scoring import score_cohorts
from graphdx.core.files import write_tsv
from graphdx.workflow.gpus import has_gpu
from graphdx.workflow.job import current_job

with current_job() as job:
    given, gpu = job.params, has_gpu(job.resources)
    scores = score_cohorts(given.rounds, given.pools, given.settings, gpu)
    write_tsv(scores, job.output[0])
