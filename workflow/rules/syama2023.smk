# Needs the gathered scores. Promises Syama et al.'s figures and tables, and the leak audit.

SAGE_DATASETS = plan.study("boosting_graphsage")
AUDITED = plan.study("leak_audit")


rule sage_exhibits:
    input:
        GATHERED,
        wiring.per_dataset(layout.COHORT, SAGE_DATASETS),
    output:
        **section_files(outputs.boosting_graphsage(plan)),
    log:
        out.log("sage_exhibits"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        datasets=SAGE_DATASETS,
        models=plan.models,
        training=config["gnn"],
        published=PUBLISHED,
        code=code("sage_exhibits.py"),
    script:
        "../../scripts/sage_exhibits.py"


rule leak_audit:
    input:
        GATHERED,
        wiring.per_dataset(layout.COHORT, AUDITED),
    output:
        **section_files(outputs.AUDIT),
    log:
        out.log("leak_audit"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        datasets=AUDITED,
        published=PUBLISHED,
        code=code("leak_audit.py"),
    script:
        "../../scripts/leak_audit.py"
