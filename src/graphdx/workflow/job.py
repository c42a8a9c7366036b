"""What every rule's script begins with."""

import gc
import logging
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from graphdx.core import layout
from graphdx.core.errors import InputError
from graphdx.core.files import write_json
from graphdx.core.versions import versions
from graphdx.workflow.benchmarks import write_benchmark
from graphdx.workflow.gpus import claim_gpu, has_gpu


def _record_versions(job: Any) -> None:
    """For the provenance, which a later job writes, perhaps with other versions."""
    folder = Path(results_folder(job))
    for made in map(Path, job.output):
        if made.is_relative_to(folder / "work"):
            write_json(versions(), folder / layout.VERSIONS.format(file=made.relative_to(folder)))


def _benchmark_file(job: Any) -> Path:
    parts = Path(job.log[0]).with_suffix("").parts[-1 - len(job.wildcards) :]
    return Path(layout.Layout(results_folder(job)).benchmark("/".join(parts)))


@contextmanager
def current_job() -> Iterator[Any]:
    """Yield the script's `snakemake` object, with all output going to the rule's log.

    A failure also reaches the terminal, as one message that names the job and its log.
    """
    job = sys.modules["__main__"].snakemake
    name = ", ".join([job.rule, *(f"{key} {value}" for key, value in job.wildcards.items())])
    # The imports came before this, and took about as long as their CPU time.
    started = time.monotonic() - time.process_time()
    benchmark = _benchmark_file(job)
    benchmark.unlink(missing_ok=True)
    terminal = os.fdopen(os.dup(2), "w")
    with Path(job.log[0]).open("w") as log:
        for descriptor in (1, 2):
            os.dup2(log.fileno(), descriptor)
    print(name, flush=True)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("graphdx").setLevel(logging.INFO)
    try:
        if has_gpu(job.resources):
            print(f"GPU: {claim_gpu()}", flush=True)
        yield job
        _record_versions(job)
        write_benchmark(time.monotonic() - started, benchmark)
        gc.freeze()  # or Python collects every library's objects on its way out
    except Exception as error:
        cause = str(error) if isinstance(error, InputError) else repr(error)
        print(cause if isinstance(error, InputError) else traceback.format_exc(), flush=True)
        print(f"Failed: {name}: {cause} (log: {job.log[0]})", file=terminal, flush=True)
        sys.exit(1)


def results_folder(job: Any) -> str:
    """Taken from the log's path, which has a module's `prefix` where a parameter would not.

    A log is logs/<rule>/<each wildcard>.log.
    """
    return str(Path(job.log[0]).parents[1 + len(job.wildcards)])
