# Needs a cohort and its splits. Promises each split's MD-graph for every distance and perc_val.


rule distances:
    input:
        out(layout.COHORT),
    output:
        out(layout.RANKS),
    log:
        out.log("distances/{dataset}"),
    priority: EARLY
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(further=lambda w, input: distance_megabytes(input[0])),
    params:
        distances=lambda w: plan.distances(w.dataset),
        code=code("distances.py"),
    script:
        "../../scripts/distances.py"


rule md_graphs:
    input:
        unpack(wiring.block),
        ranks=out(layout.RANKS),
    output:
        out(layout.GRAPHS),
    log:
        out.log("md_graphs/{dataset}/{protocol}/{block}"),
    priority: EARLY
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        perc_val=lambda w: plan.perc_val(w.dataset),
        code=code("md_graphs.py"),
    script:
        "../../scripts/md_graphs.py"
