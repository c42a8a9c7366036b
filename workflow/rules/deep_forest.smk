# Needs a block of splits. Promises Deep Forest's predictions, from an environment of its own.

from graphdx.models.environment import DEEP_FOREST, DEEP_FOREST_LOCK, uv_command


# The output names conda's Python, or is empty once uv has the environment in its cache. After
# that no job needs the network.
rule deep_forest_environment:
    output:
        out(layout.ENVIRONMENT),
    log:
        out.log("deep_forest_environment"),
    benchmark:
        out.benchmark("deep_forest_environment")
    localrule: True
    conda:
        "../../envs/deep_forest.yaml"
    params:
        lock=cached_checksum(DEEP_FOREST_LOCK),
        # Snakemake does not track a param that takes `output`: a moved Python reruns nothing.
        command=lambda w, output: uv_command("sync", "--compile-bytecode"),
    shell:
        """
        "${{CONDA_PREFIX:-/dev/null}}/bin/python" -c 'import deepforest, sys; print(sys.executable)' \
            >{output:q} 2>/dev/null || {params.command:q} >{log:q} 2>&1
        """


use rule train as deep_forest with:
    input:
        unpack(wiring.training),
        environment=ancient(out(layout.ENVIRONMENT)),
    log:
        out.log("deep_forest/{dataset}/{protocol}/{model}/{block}"),
    wildcard_constraints:
        model=wiring.trained_by("deep_forest"),
    priority: EARLY
    params:
        environment=combined_checksum([DEEP_FOREST, DEEP_FOREST_LOCK]),
