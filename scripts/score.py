from graphdx.files import write_tsv
from graphdx.pipeline.job import current_job
from graphdx.pipeline.runs import Run
from graphdx.scoring.gather import Block, comparison_scores, gather

with current_job() as job:
    blocks = [Block(Run(*run), *files) for run, *files in job.params.blocks]
    tables = gather(blocks, job.params.sweeps)
    tables["comparison"] = comparison_scores(tables["scores"], job.params.comparison)
    for name, table in tables.items():
        write_tsv(table, job.output[name])
