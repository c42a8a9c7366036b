import subprocess
import sys

import pytest

SNAKEFILE = """
import threading
from graphdx.workflow.engine import lift_default_rate_limit

onstart:
    lift_default_rate_limit(workflow)

onsuccess:
    print(any(isinstance(each, threading.Timer) for each in threading.enumerate()))

rule one:
    output: touch("done")
"""


@pytest.mark.parametrize(
    ("options", "waits"), [([], "False"), (["--max-jobs-per-timespan", "5/2s"], "True")]
)
def test_snakemake_sets_no_timer_but_for_a_users_own_rate(tmp_path, options, waits):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    command = [sys.executable, "-m", "graphdx.workflow.engine", "--cores", "1", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == waits
