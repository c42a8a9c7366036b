# Needs the gathered scores and the cohorts of `studies.gcda`. Promises Guillemot et al.'s
# figures and tables, and the controls with an empty and a shuffled graph. Nothing here trains.

GCDA_DATASETS = plan.study("gcda")


rule gcda_exhibits:
    input:
        GATHERED,
        wiring.per_dataset(layout.COHORT, GCDA_DATASETS),
    output:
        **section_files(outputs.gcda(plan)),
    log:
        out.log("gcda_exhibits"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        datasets=GCDA_DATASETS,
        published=PUBLISHED,
        code=code("gcda_exhibits.py"),
    script:
        "../../scripts/gcda_exhibits.py"
