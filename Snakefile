# graphdx: from cohorts to figures, tables and a report. See docs/architecture.md.

from snakemake.utils import min_version, validate

min_version("9.27")


configfile: workflow.source_path("config/config.yaml")


validate(config, workflow.source_path("workflow/schemas/config.schema.yaml"))


include: "workflow/rules/common.smk"
include: "workflow/rules/exhibit_files.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/splits.smk"
include: "workflow/rules/graphs.smk"
include: "workflow/rules/sweeps.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/deep_forest.smk"
include: "workflow/rules/stack.smk"
include: "workflow/rules/save.smk"
include: "workflow/rules/score.smk"
include: "workflow/rules/speed.smk"
include: "workflow/rules/exhibits.smk"
include: "workflow/rules/gcda.smk"
include: "workflow/rules/diagnostics.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/reference.smk"


rule all:
    default_target: True
    input:
        out(layout.SCORES),
        SAVED_MODELS,
        EXHIBIT_FILES,
        rules.html_report.output,
