from graphdx.analysis.permutation import permutation_aucs
from graphdx.data.cohort import Cohort
from graphdx.files import write_tsv
from graphdx.pipeline.job import current_job

with current_job() as job:
    cohort = Cohort.load(job.input[0])
    write_tsv(permutation_aucs(cohort, job.params.permutations, **job.params.posing), job.output[0])
