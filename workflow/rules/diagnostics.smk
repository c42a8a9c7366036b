# Needs a cohort and the gathered scores. Promises the evidence for that cohort's verdict.

from graphdx.core.runs import Run


rule permutation_test:
    input:
        out(layout.COHORT),
    output:
        out(layout.PERMUTATIONS),
    log:
        out.log("permutation_test/{dataset}"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        permutations=config["permutations"],
        posing=plan.posing,
        code=code("permutations.py"),
    script:
        "../../scripts/permutations.py"


rule confounders:
    input:
        GATHERED,
        out(layout.COHORT),
    output:
        out(layout.CONFOUNDERS),
    log:
        out.log("confounders/{dataset}"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        models=plan.models,
        posing=plan.posing,
        code=code("confounders.py"),
    script:
        "../../scripts/confounders.py"


rule importance:
    input:
        out(layout.COHORT),
    output:
        out(layout.IMPORTANCE),
    log:
        out.log("importance/{dataset}"),
    priority: EARLY
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        posing=plan.posing,
        code=code("importance.py"),
    script:
        "../../scripts/importance.py"


rule panel:
    input:
        GATHERED,
        out(layout.COHORT),
    output:
        out(layout.PANEL),
    log:
        out.log("panel/{dataset}"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        fitting=lambda w: plan.fitting(Run(w.dataset, "leak_free", "panel")),
        code=code("panel.py"),
    script:
        "../../scripts/panel.py"


rule gcda_weights:
    input:
        out(layout.COHORT),
    output:
        out(layout.GCDA_WEIGHTS),
    log:
        out.log("gcda_weights/{dataset}"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        fitting=lambda w: plan.weighing(w.dataset),
        code=code("gcda_weights.py"),
    script:
        "../../scripts/gcda_weights.py"


rule cohort_exhibits:
    input:
        wiring.panels(["{dataset}"]),
        GATHERED,
        out(layout.COHORT),
        out(layout.PERMUTATIONS),
        out(layout.CONFOUNDERS),
        out(layout.IMPORTANCE),
        out(layout.GCDA_WEIGHTS),
    output:
        **section_files(outputs.diagnostics(plan, "{dataset}")),
        all_features=out(layout.ALL_FEATURES),
        all_weights=out(layout.ALL_WEIGHTS),
    log:
        out.log("cohort_exhibits/{dataset}"),
    wildcard_constraints:
        dataset=one_of(plan.study("diagnostics")),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        models=plan.models,
        seed=config["seed"],
        code=code("cohort_exhibits.py"),
    script:
        "../../scripts/cohort_exhibits.py"
