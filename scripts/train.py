from pathlib import Path

from graphdx.core.cohort_file import load_cohort
from graphdx.core.files import read_tsv
from graphdx.core.splits import load_splits
from graphdx.evaluation.training import train
from graphdx.methods.sample_graphs.split_graphs import SplitGraphs
from graphdx.workflow.gpus import has_gpu
from graphdx.workflow.job import current_job
from graphdx.workflow.members import load_members, load_public

with current_job() as job:
    files, cohort = job.input, load_cohort(job.input.cohort)
    train(
        cohort,
        load_splits(cohort.samples, files.splits),
        job.params.fitting,
        graphs=files.get("graphs") and SplitGraphs.load(files.graphs, files.ranks),
        sweep=read_tsv(*files.sweep) if files.sweep else None,
        members=load_members(job.params.members, files.members),
        public=load_public(files.get("public")),
        gpu=has_gpu(job.resources),
        interpreter=files.get("environment", "") and Path(files.environment).read_text().strip(),
    ).save(job.output[0])
