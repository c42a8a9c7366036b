# Needs the other models' predictions for a block. Promises the stack's.

# The controls read the sample sheet or the graph's labels, so they are no members.
STACKED = sorted(
    name
    for name in config["models"]
    if model_named(name).family not in ("stack", "control", "degree")
)


rule stack:
    input:
        unpack(member_predictions),
        cohort=out(layout.COHORT),
        splits=block_splits,
    output:
        out(layout.PREDICTIONS),
    log:
        out.log("stack/{dataset}/{protocol}/{model}/{block}"),
    benchmark:
        out.benchmark("stack/{dataset}/{protocol}/{model}/{block}")
    wildcard_constraints:
        model="stack",
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        members=STACKED,
        posing=POSING,
        code=code("stack.py"),
    script:
        "../../scripts/stack.py"
