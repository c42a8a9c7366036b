import numpy as np

from graphdx.data.cohort import Cohort
from graphdx.data.preprocessing import profiles
from graphdx.files import atomic
from graphdx.graphs.distances import neighbour_ranks
from graphdx.pipeline.job import current_job

with current_job() as job, atomic(job.output[0]) as scratch:
    cohort = Cohort.load(job.input[0])
    samples = profiles(cohort.values, cohort.kind)
    ranks = {name: neighbour_ranks(samples, name, cohort.samples) for name in job.params.distances}
    np.savez(scratch, allow_pickle=False, **ranks)
