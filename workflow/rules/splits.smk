# Needs a cohort. Promises the blocks of splits that every model shares.


rule splits:
    input:
        out(layout.COHORT),
    output:
        out(layout.SPLITS),
    log:
        out.log("splits/{dataset}/{scheme}/{block}"),
    priority: EARLY
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        splitting=lambda w: plan.splitting(w.dataset),
        code=code("splits.py"),
    script:
        "../../scripts/splits.py"
