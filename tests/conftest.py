import os
from pathlib import Path

import pytest
from hypothesis import settings

# One thread, as in the workflow's jobs: the tests already run on every core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data files. Its absence is a skip, and in CI a failure."""
    folder = os.environ.get("GRAPHDX_DATA")
    if folder and (Path(folder) / "RISK_CCFA.rda").is_file():
        return Path(folder).resolve()
    reason = "needs the public data: set GRAPHDX_DATA to a folder that holds it"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
