from graphdx.core.cohort_file import load_cohort
from graphdx.evaluation.saving import blank_model
from graphdx.models.model_file import write_model_file
from graphdx.workflow.job import current_job

with current_job() as job:
    write_model_file(job.output[0], blank_model(load_cohort(job.input[0]), job.params.max_features))
