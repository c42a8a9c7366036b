import pytest
from lab_files import write_cohort
from workflow_runs import Workflow

SMALL = {
    "datasets": ["own"],
    "protocols": ["leak_free"],
    "models": ["random_forest", "logistic", "graphsage", "boosting_graphsage", "stack"],
    "splits": 2,
    "block_size": 2,
    "sweeps": {
        "distances": ["cosine"],
        "perc_val": [10, 20],
        "layers": [2],
        "first_fanouts": [3],
        "second_fanouts": [2],
        "base_counts": [2, 3],
    },
}


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """A finished run on a user's files. Copy it before running it again."""
    folder = tmp_path_factory.mktemp("small")
    # Labels that the features predict only in part, so that equal scores mean something.
    labels = ["well", "ill"] * 20 + ["ill", "well"] * 10
    entry = write_cohort(folder, samples=60, dx=labels) | {
        "table": "table.tsv",
        "samples": "sheet.tsv",
    }
    workflow = Workflow(folder, SMALL | {"cohorts": {"own": entry}})
    workflow.run("--cores", "1")
    return workflow


@pytest.fixture(scope="session")
def demo_folder(request):
    """Outlasts the session, so that `pytest -m route` can compare with the run of `pytest`."""
    return request.config.cache.mkdir("demo")
