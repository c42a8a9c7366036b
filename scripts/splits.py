from graphdx.data.cohort import Cohort
from graphdx.files import write_tsv
from graphdx.pipeline.job import current_job
from graphdx.splitting.splits import leave_cohort_out, monte_carlo_split, to_table

with current_job() as job:
    cohort, params = Cohort.load(job.input[0]), job.params
    groups = cohort.samples if job.wildcards.scheme == "by_sample" else cohort.subjects
    if job.wildcards.scheme == "by_cohort":
        cohorts = cohort.factors["cohort"]
        splits = leave_cohort_out(cohort.labels, groups, cohorts, params.validation, params.seed)
    else:
        first, last = map(int, job.wildcards.block.split("-"))
        shares = params.validation, params.test
        splits = [
            monte_carlo_split(number, cohort.labels, groups, *shares, seed=params.seed)
            for number in range(first, last + 1)
        ]
    write_tsv(to_table(splits, cohort.samples), job.output[0])
