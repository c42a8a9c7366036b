from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.results import Results
from graphdx.report.public.items import draw_public
from graphdx.workflow.job import current_job, results_folder

with current_job() as job:
    results, params = Results(results_folder(job)), job.params
    diagnosis = Diagnosis(results, job.wildcards.dataset, params.models, params.seed)
    draw_public(diagnosis, job.output.manifest)
