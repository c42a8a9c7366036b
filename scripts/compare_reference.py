from graphdx.exhibits.exhibit import save_exhibits
from graphdx.exhibits.reference.tolerance import reference_check
from graphdx.files import read_tsv
from graphdx.pipeline.job import current_job

with current_job() as job:
    exhibit = reference_check(read_tsv(job.input.scores), read_tsv(job.input.reference))
    save_exhibits([exhibit], job.params.results, job.output.manifest)
