from graphdx.analysis.diagnosis import Diagnosis
from graphdx.exhibits.cohort.study import cohort_exhibits
from graphdx.exhibits.exhibit import save_exhibits
from graphdx.exhibits.spreadsheet import spreadsheet_safe
from graphdx.files import write_tsv
from graphdx.pipeline.job import current_job
from graphdx.scoring.results import Results

with current_job() as job:
    results = Results(job.params.results)
    diagnosis = Diagnosis(results, job.wildcards.dataset, job.params.models, job.params.seed)
    write_tsv(spreadsheet_safe(diagnosis.importance), job.output.all_features)
    save_exhibits(cohort_exhibits(diagnosis), job.params.results, job.output.manifest)
