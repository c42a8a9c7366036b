# Needs a block of splits. Promises Deep Forest's predictions, from an environment of its own.
# The three steps of a block are one job on a cluster.

from snakemake.settings.types import DeploymentMethod

# Not `workflow.source_path`, which would part the script from its lock file.
DEEP_FOREST_SCRIPT = ROOT / "scripts" / "deep_forest.py"
DEEP_FOREST_LOCK = checksum(DEEP_FOREST_SCRIPT.with_suffix(".py.lock"))
_UV = [sys.executable, "-m", "uv"]
_LOCKED = ["--frozen", "--python", sys.executable, "--script", str(DEEP_FOREST_SCRIPT)]
_IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
_RUN = ["python", str(DEEP_FOREST_SCRIPT)] if _IN_CONDA else [*_UV, "run", *_LOCKED]
_READY = out("work/deep_forest/environment.done")
DEEP_FOREST_ENVIRONMENT = [] if _IN_CONDA else [_READY]


# Downloads and compiles into uv's cache. Once that is done, no job needs the network.
rule deep_forest_environment:
    output:
        touch(_READY),
    log:
        out.log("deep_forest_environment"),
    benchmark:
        out.benchmark("deep_forest_environment")
    localrule: True
    conda:
        "../../envs/graphdx.yaml"
    params:
        lock=DEEP_FOREST_LOCK,
        # Snakemake does not track a param that takes `output`: a moved Python reruns nothing.
        command=lambda w, output: [*_UV, "sync", "--compile-bytecode", *_LOCKED],
    shell:
        "{params.command:q} > {log:q} 2>&1"


rule deep_forest_questions:
    input:
        cohort=out(layout.COHORT),
        splits=block_splits,
    output:
        temp(directory(out("work/deep_forest/{dataset}/{protocol}/{model}/{block}/questions"))),
    log:
        out.log("deep_forest_questions/{dataset}/{protocol}/{model}/{block}"),
    benchmark:
        out.benchmark("deep_forest_questions/{dataset}/{protocol}/{model}/{block}")
    group:
        "deep_forest"
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        posing=POSING,
        code=code("deep_forest_questions.py"),
    script:
        "../../scripts/deep_forest_questions.py"


rule deep_forest:
    input:
        questions=rules.deep_forest_questions.output[0],
        environment=ancient(DEEP_FOREST_ENVIRONMENT),
    output:
        temp(directory(out("work/deep_forest/{dataset}/{protocol}/{model}/{block}/answers"))),
    log:
        out.log("deep_forest/{dataset}/{protocol}/{model}/{block}"),
    benchmark:
        out.benchmark("deep_forest/{dataset}/{protocol}/{model}/{block}")
    # Ahead of further questions, which would otherwise pile up on the disk.
    priority: 1
    group:
        "deep_forest"
    conda:
        "../../envs/deep_forest.yaml"
    resources:
        **needs(),
    params:
        lock=DEEP_FOREST_LOCK,
        code=code("deep_forest.py"),
        command=lambda w, output: _RUN,
    shell:
        "{params.command:q} {input.questions:q} {output:q} > {log:q} 2>&1"


rule deep_forest_predictions:
    input:
        cohort=out(layout.COHORT),
        splits=block_splits,
        answers=rules.deep_forest.output[0],
    output:
        out(layout.PREDICTIONS),
    log:
        out.log("deep_forest_predictions/{dataset}/{protocol}/{model}/{block}"),
    benchmark:
        out.benchmark("deep_forest_predictions/{dataset}/{protocol}/{model}/{block}")
    wildcard_constraints:
        model="deep_forest",
    group:
        "deep_forest"
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        posing=POSING,
        code=code("deep_forest_predictions.py"),
    script:
        "../../scripts/deep_forest_predictions.py"
