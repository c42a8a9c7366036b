# graphdx: from cohorts to figures, tables and a report. See docs/architecture.md.

from snakemake.utils import min_version, validate

from graphdx.core.config import merged, shipped

min_version("9.27")

# The defaults go under what was given. `configfile:` would not do that for a module.
config = merged(shipped(), config)
validate(config, workflow.source_path("workflow/schemas/config.schema.yaml"))


include: "workflow/rules/common.smk"
include: "workflow/rules/processes.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/splits.smk"
include: "workflow/rules/graphs.smk"
include: "workflow/rules/sweeps.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/deep_forest.smk"
include: "workflow/rules/save.smk"
include: "workflow/rules/score.smk"
include: "workflow/rules/diagnostics.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/public.smk"
include: "workflow/rules/syama2023.smk"
include: "workflow/rules/guillemot2011.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/validate.smk"
include: "workflow/rules/reference.smk"


# A config with `atlas.models` runs that benchmark, and nothing else.
if wiring.atlas.groups:

    include: "workflow/rules/atlas.smk"


# Only a checkout has the benchmark.
if (ROOT / "benchmark").is_dir():

    include: "benchmark/speed.smk"


rule all:
    default_target: True
    input:
        wiring.targets(),


rule prepare:
    """All that needs the network, for a cluster whose compute nodes are offline."""
    input:
        wiring.prepared(),
