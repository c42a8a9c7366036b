from graphdx.core.cohort_file import load_cohort
from graphdx.core.files import write_json, write_tsv
from graphdx.evaluation.public.consulting import Consultation
from graphdx.models.model_file import write_model_file
from graphdx.workflow.job import current_job

with current_job() as job:
    found = Consultation(load_cohort(job.input.cohort), **job.params.consulting)
    write_model_file(job.output.score, found.public)
    write_json(found.about(), job.output.about)
    write_tsv(found.aucs(), job.output.aucs)
    write_tsv(found.effects(), job.output.effects)
