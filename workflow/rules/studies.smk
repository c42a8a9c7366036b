# Needs a cohort of several studies. Promises what holds from one of them to the next.


rule compare_studies:
    input:
        out(layout.COHORT),
    output:
        matrix=out(layout.STUDY_MATRIX),
        effects=out(layout.STUDY_EFFECTS),
    log:
        out.log("compare_studies/{dataset}"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        seed=config["seed"],
        features=config["features"],
        code=code("compare_studies.py"),
    script:
        "../../scripts/compare_studies.py"


rule draw_studies:
    input:
        out(layout.COHORT),
        out(layout.STUDY_MATRIX),
        out(layout.STUDY_EFFECTS),
    output:
        **section_files(outputs.studies("{dataset}")),
        all_effects=out(layout.ALL_STUDY_EFFECTS),
    log:
        out.log("draw_studies/{dataset}"),
    wildcard_constraints:
        dataset=one_of(plan.with_studies),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        models=plan.models,
        seed=config["seed"],
        code=code("draw_studies.py"),
    script:
        "../../scripts/draw_studies.py"
