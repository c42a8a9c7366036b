from graphdx.data.download import fetch
from graphdx.files import read_json
from graphdx.pipeline.job import current_job, function_named

with current_job() as job:
    sources = read_json(job.input[0]) if job.input else {}
    files = {name: fetch(name, source["url"], source["sha256"]) for name, source in sources.items()}
    cohort = function_named(job.params.recipe["reader"])(files, **job.params.recipe["options"])
    checksums = {name: source["sha256"] for name, source in sources.items()}
    cohort.about.setdefault("inputs", checksums)
    cohort.save(job.output[0])
