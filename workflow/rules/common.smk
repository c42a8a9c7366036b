# The plan, the run's folder, and the outputs of a section of the report.

from graphdx.core import layout
from graphdx.core.errors import InputError
from graphdx.core.protocols import PROTOCOLS
from graphdx.paths import PACKAGE, ROOT
from graphdx.workflow import outputs
from graphdx.workflow.fingerprint import cached_checksum, code, combined_checksum
from graphdx.workflow.gpus import check_before_any_job
from graphdx.workflow.redraw import require_one_run
from graphdx.workflow.resources import distance_megabytes, megabytes, needs
from graphdx.workflow.wiring import Wiring, one_of, resource_checksums

try:
    wiring = Wiring(config)
except InputError as error:
    raise WorkflowError(str(error)) from None
plan, out = wiring.plan, wiring.out

GATHERED = wiring.files(layout.GATHERED.values())
PUBLISHED = resource_checksums("published/*")

# `--resources gpu=N` gives each GNN job one GPU. A profile may set these rules' resources itself.
_ON_GPU = bool(workflow.global_resources.get("gpu").value) or config["device"] == "cuda"
GNN_NEEDS = {**needs(base_mb=4000), "gpu": int(_ON_GPU)}
# For the longest jobs and chains. Snakemake starts with the largest inputs, and would leave these to the end.
EARLY = 1


wildcard_constraints:
    dataset=r"\w+",
    protocol="|".join(PROTOCOLS),
    scheme=r"by_\w+",
    model=r"[\w-]+",
    block=r"\d+-\d+|cohorts",


def check_before_start():
    try:
        require_one_run(workflow)
        check_before_any_job(workflow, config["device"])
    except InputError as error:
        raise WorkflowError(str(error)) from None


def captioned(section, name, file):
    """The caption for `snakemake --report` is in workflow/report/, under the figure's name."""
    caption = "../report/{}.rst".format(name.removeprefix("{dataset}_"))
    return report(out(file), caption, section.title, labels={"figure": name})


def section_files(section):
    return {
        "manifest": out(section.manifest),
        "pictures": [
            captioned(section, name, file)
            for name, file in zip(section.figures, section.figure_files("png"))
        ],
        "drawings": wiring.files(section.figure_files("pdf")),
        "tables": wiring.files(section.table_files),
    }
