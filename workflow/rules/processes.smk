# Promises that local jobs start warm, and that Snakemake exits as soon as it is done.

from contextlib import ExitStack

from graphdx.core.collecting import collect_rarely
from graphdx.workflow.engine import lift_default_rate_limit
from graphdx.workflow.warm.hooks import warm_jobs

collect_rarely()
_serving = ExitStack()


# Snakemake calls these neither in a module nor on a cluster's nodes.
onstart:
    check_before_start()
    lift_default_rate_limit(workflow)
    if prefix := _serving.enter_context(warm_jobs()):
        shell.prefix("{prefix}")


onsuccess:
    _serving.close()


onerror:
    _serving.close()
