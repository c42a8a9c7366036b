"""A job's time and memory, under the column names of Snakemake's `benchmark` directive.

The directive samples the process that Snakemake started. It would miss a short peak, and all of
a warm job, which is the server's child.
"""

import resource
import sys
from datetime import timedelta
from pathlib import Path

from graphdx.core.files import write_text

_RSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10
_BLOCKS_PER_MB = 2**20 / 512


def write_benchmark(seconds: float, path: Path) -> None:
    """Of this process, and of those that it started and waited for. Memory is the largest's."""
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    cpu_time = sum(each.ru_utime + each.ru_stime for each in used)
    measured = {
        "max_rss": max(each.ru_maxrss for each in used) / _RSS_PER_MB,
        "io_in": sum(each.ru_inblock for each in used) / _BLOCKS_PER_MB,
        "io_out": sum(each.ru_oublock for each in used) / _BLOCKS_PER_MB,
        "mean_load": 100 * cpu_time / seconds,
        "cpu_time": cpu_time,
    }
    row = {"s": f"{seconds:.4f}", "h:m:s": str(timedelta(seconds=int(seconds)))}
    row |= {name: f"{value:.2f}" for name, value in measured.items()}
    write_text("\t".join(row) + "\n" + "\t".join(row.values()) + "\n", path)
