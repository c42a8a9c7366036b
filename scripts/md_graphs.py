import numpy as np

from graphdx.data.cohort import Cohort
from graphdx.files import read_tsv
from graphdx.graphs.split_graphs import SplitGraphs
from graphdx.pipeline.job import current_job
from graphdx.splitting.protocols import PROTOCOLS
from graphdx.splitting.splits import from_table

with current_job() as job:
    cohort = Cohort.load(job.input.cohort)
    SplitGraphs.build(
        dict(np.load(job.input.ranks)),
        from_table(read_tsv(job.input.splits), cohort.samples),
        job.params.perc_val,
        PROTOCOLS[job.wildcards.protocol],
        cohort.labels,
    ).save(job.output[0])
