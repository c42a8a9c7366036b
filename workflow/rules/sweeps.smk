# Needs a block's graphs. Promises validation scores, from which each split takes its settings.


rule sweep_settings:
    """Distance by perc_val, then layers, then S1 by S2."""
    input:
        unpack(wiring.block_with_graphs),
    output:
        out(layout.SWEEP),
    log:
        out.log("sweep_settings/{dataset}/{protocol}/{block}"),
    priority: EARLY
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **GNN_NEEDS,
    params:
        sweeping=lambda w: plan.sweeping(w.dataset, w.protocol),
        code=code("sweep_settings.py"),
    script:
        "../../scripts/sweep_settings.py"
