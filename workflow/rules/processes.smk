# Promises that local jobs start warm, and that Snakemake exits as soon as it is done.

from contextlib import ExitStack

from graphdx.workflow.engine import lighten
from graphdx.workflow.warm.hooks import warm_jobs

lighten()
_serving = ExitStack()


# Snakemake calls these neither in a module nor on a cluster's nodes.
onstart:
    check_before_start()
    if prefix := _serving.enter_context(warm_jobs()):
        shell.prefix("{prefix}")


onsuccess:
    _serving.close()


onerror:
    _serving.close()
