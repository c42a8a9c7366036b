# Needs a cohort with a `disease`, and the atlas. Promises the public studies' score for
# `with_atlas`, and what those studies show of the cohort.


rule public_studies:
    input:
        wiring.atlas_download,
        cohort=out(layout.COHORT),
    output:
        score=out(layout.PUBLIC_SCORE),
        about=out(layout.PUBLIC_ABOUT),
        aucs=out(layout.PUBLIC_AUCS),
        effects=out(layout.PUBLIC_EFFECTS),
    log:
        out.log("public_studies/{dataset}"),
    wildcard_constraints:
        dataset=one_of(plan.consulting),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        consulting=lambda w: plan.consulting[w.dataset],
        catalogue=lambda w: resource_checksums("atlas/*") + resource_checksums("taxa/*"),
        code=lambda w: code("public_studies.py"),
    script:
        "../../scripts/public_studies.py"


rule draw_public:
    input:
        out(layout.COHORT),
        wiring.public_evidence(["{dataset}"]),
    output:
        **section_files(outputs.public("{dataset}")),
        all_aucs=out(layout.ALL_PUBLIC_AUCS),
        all_features=out(layout.ALL_KNOWN_FEATURES),
    log:
        out.log("draw_public/{dataset}"),
    wildcard_constraints:
        dataset=one_of(plan.with_public),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        models=plan.models,
        seed=config["seed"],
        code=lambda w: code("draw_public.py"),
    script:
        "../../scripts/draw_public.py"
