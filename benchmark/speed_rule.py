from speed.results import SECTIONS, measured

from graphdx.core.files import write_tsv
from graphdx.workflow.job import current_job

with current_job() as job:
    write_tsv(measured(SECTIONS), job.output[0])
