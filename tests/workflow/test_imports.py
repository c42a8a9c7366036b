"""Libraries that a process must not pay for."""

import subprocess
import sys

import pytest

from graphdx.paths import ROOT

PLANNING = f"""
from snakemake.cli import args_to_api, parse_args
parser, options = parse_args(["--dry-run", "--quiet=all", "-s", {str(ROOT / "Snakefile")!r}])
assert args_to_api(options, parser)
"""
SCORING = """
import numpy, pandas, graphdx
table = pandas.DataFrame(numpy.random.default_rng(0).poisson(30, (40, 6))).add_prefix("taxon")
labels = pandas.Series([0, 1] * 20)
results = graphdx.compare(table, labels, models=["logistic"], splits=2, progress=False)
assert len(results.scores) == 2 and len(results.held_out) == 40 and not results.skipped
assert results._runner.trained.cache_info().currsize == 1
"""


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (PLANNING, {"scipy", "numba", "matplotlib", "torch"}),
        (SCORING, {"matplotlib", "jinja2", "sklearn", "torch", "snakemake"}),
    ],
    ids=["planning", "compare"],
)
def test_what_is_not_needed_is_not_imported(tmp_path, code, unwanted):
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    imported = subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert not unwanted & set(imported)
