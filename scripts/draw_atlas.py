from graphdx.atlas.benchmark.items import benchmark_items
from graphdx.atlas.benchmark.published import published_aucs
from graphdx.core.files import read_tsv
from graphdx.report.item import save_items
from graphdx.workflow.job import current_job, results_folder

with current_job() as job:
    items = benchmark_items(map(read_tsv, job.input), published_aucs())
    save_items(items, results_folder(job), job.output.manifest)
