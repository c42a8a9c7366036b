from graphdx.analysis.importance import feature_importance
from graphdx.data.cohort import Cohort
from graphdx.files import write_tsv
from graphdx.pipeline.job import current_job

with current_job() as job:
    write_tsv(feature_importance(Cohort.load(job.input[0]), **job.params.posing), job.output[0])
