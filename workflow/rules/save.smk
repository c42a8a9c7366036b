# Needs a cohort, and what its leak-free splits chose. Promises models/<dataset>/<model>.npz.
# Every model of the run gets a file. One that cannot be saved holds the reason instead.

SAVED_MODEL = "models/{dataset}/{model}.npz"
SAVED_MODELS = [
    out(SAVED_MODEL, dataset=dataset, model=model)
    for dataset in plan.study("saved_models")
    for model in config["models"]
]
NOT_SAVED = {
    "external": "Deep Forest can only be stored as a pickle, which would run code on loading.",
    "control": "A control predicts from the sample sheet, not from a table of features.",
    "degree": "Node degree is a control for the leak audit, and predicts nothing for new samples.",
}
SAVED_MEMBERS = [model for model in STACKED if model_named(model).family not in NOT_SAVED]


rule save:
    input:
        cohort=out(layout.COHORT),
    output:
        out(SAVED_MODEL),
    log:
        out.log("save/{dataset}/{model}"),
    benchmark:
        out.benchmark("save/{dataset}/{model}")
    wildcard_constraints:
        model=models_of("tabular", "feature_graph"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        function=lambda w: model_named(w.model).function,
        arguments=lambda w: model_named(w.model).arguments,
        posing=POSING,
        code=lambda w: code("save.py", model_named(w.model).function),
    script:
        "../../scripts/save.py"


rule save_gnn:
    input:
        cohort=out(layout.COHORT),
        predictions=lambda w: leak_free_predictions(w.dataset, w.model),
    output:
        out(SAVED_MODEL),
    log:
        out.log("save_gnn/{dataset}/{model}"),
    benchmark:
        out.benchmark("save_gnn/{dataset}/{model}")
    wildcard_constraints:
        model=models_of("network", "ensemble"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        model=lambda w: model_named(w.model).code,
        posing=POSING,
        gnn=config["gnn"],
        code=code("save_gnn.py"),
    script:
        "../../scripts/save_gnn.py"


rule save_stack:
    input:
        unpack(lambda w: {m: leak_free_predictions(w.dataset, m) for m in SAVED_MEMBERS}),
        members=lambda w: [out(SAVED_MODEL, dataset=w.dataset, model=m) for m in SAVED_MEMBERS],
        cohort=out(layout.COHORT),
        splits=lambda w: [splits_file(w.dataset, "leak_free", b) for b in plan.blocks("leak_free")],
    output:
        out(SAVED_MODEL),
    log:
        out.log("save_stack/{dataset}/{model}"),
    benchmark:
        out.benchmark("save_stack/{dataset}/{model}")
    wildcard_constraints:
        model="stack",
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        members=SAVED_MEMBERS,
        posing=POSING,
        code=code("save_stack.py"),
    script:
        "../../scripts/save_stack.py"


rule save_reason:
    output:
        out(SAVED_MODEL),
    log:
        out.log("save_reason/{dataset}/{model}"),
    benchmark:
        out.benchmark("save_reason/{dataset}/{model}")
    wildcard_constraints:
        model=models_of(*NOT_SAVED),
    localrule: True
    conda:
        "../../envs/graphdx.yaml"
    params:
        reason=lambda w: NOT_SAVED[model_named(w.model).family],
        code=code("save_reason.py"),
    script:
        "../../scripts/save_reason.py"
