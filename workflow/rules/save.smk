# Needs a cohort, and how its leak-free splits went. Promises models/<dataset>/<model>.npz,
# and that model's private part.


rule blank_model:
    input:
        out(layout.COHORT),
    output:
        out(layout.BLANK_MODEL),
    log:
        out.log("blank_model/{dataset}"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        max_features=plan.posing["max_features"],
        code=code("blank_model.py"),
    script:
        "../../scripts/blank_model.py"


rule save:
    input:
        unpack(wiring.saving),
    output:
        out(layout.SAVED_MODEL),
        out(layout.PRIVATE_MODEL),
    log:
        out.log("save/{dataset}/{model}"),
    wildcard_constraints:
        model=wiring.saved_by("save"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        fitting=wiring.fitting,
        members=wiring.members,
        specificity=config["specificity"],
        holds_profiles=lambda w: plan.model(w.model).holds_profiles,
        code=lambda w: wiring.model_code("save.py", w),
    script:
        "../../scripts/save.py"


use rule save as save_gnn with:
    log:
        out.log("save_gnn/{dataset}/{model}"),
    wildcard_constraints:
        model=wiring.saved_by("save_gnn"),


use rule save as save_stack with:
    log:
        out.log("save_stack/{dataset}/{model}"),
    wildcard_constraints:
        model=wiring.saved_by("save_stack"),


rule save_reason:
    output:
        out(layout.SAVED_MODEL),
        out(layout.PRIVATE_MODEL),
    log:
        out.log("save_reason/{dataset}/{model}"),
    wildcard_constraints:
        model=wiring.saved_by("save_reason"),
    localrule: True
    conda:
        "../../envs/graphdx.yaml"
    params:
        reason=lambda w: plan.model(w.model).not_saved,
        code=code("save_reason.py"),
    script:
        "../../scripts/save_reason.py"
