from graphdx.core.cohort_file import load_cohort
from graphdx.core.splits import load_splits
from graphdx.evaluation.saving import save
from graphdx.models.model_file import read_model_file
from graphdx.models.predictions import Predictions
from graphdx.workflow.job import current_job
from graphdx.workflow.members import load_members, load_public

with current_job() as job:
    files, cohort = job.input, load_cohort(job.input.cohort)
    save(
        (job.output[0], job.output[1]),
        job.params.holds_profiles,
        read_model_file(files.blank)["model"],
        cohort,
        load_splits(cohort.samples, *files.splits),
        job.params.fitting,
        Predictions.load(*files.predictions),
        load_members(job.params.members, files.members),
        dict(zip(job.params.members, files.saved_members, strict=True)),
        job.params.specificity,
        public=load_public(files.get("public")),
    )
