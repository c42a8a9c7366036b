# Needs a block of splits, and whatever else a model declares. Promises that model's predictions.
# All of these rules are one step. They differ in what they ask of the machine.


rule train:
    input:
        unpack(wiring.training),
    output:
        out(layout.PREDICTIONS),
    log:
        out.log("train/{dataset}/{protocol}/{model}/{block}"),
    wildcard_constraints:
        model=wiring.trained_by("train"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        fitting=wiring.fitting,
        members=wiring.members,
        code=lambda w: wiring.model_code("train.py", w),
    script:
        "../../scripts/train.py"


use rule train as train_gnn with:
    log:
        out.log("train_gnn/{dataset}/{protocol}/{model}/{block}"),
    wildcard_constraints:
        model=wiring.trained_by("train_gnn"),
    resources:
        **GNN_NEEDS,


# The base-count sweep is the ensemble's training: the smaller ensembles are its first members.
use rule train as sweep_base_count with:
    log:
        out.log("sweep_base_count/{dataset}/{protocol}/{model}/{block}"),
    wildcard_constraints:
        model=wiring.trained_by("sweep_base_count"),
    resources:
        **GNN_NEEDS,


use rule train as degree_alone with:
    log:
        out.log("degree_alone/{dataset}/{protocol}/{model}/{block}"),
    wildcard_constraints:
        model=wiring.trained_by("degree_alone"),


use rule train as stack with:
    log:
        out.log("stack/{dataset}/{protocol}/{model}/{block}"),
    wildcard_constraints:
        model=wiring.trained_by("stack"),
