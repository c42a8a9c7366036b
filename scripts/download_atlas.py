from graphdx.core.files import write_json
from graphdx.data.public.loading import prepare
from graphdx.workflow.job import current_job

with current_job() as job:
    prepare()
    write_json(job.params.files, job.output[0])
