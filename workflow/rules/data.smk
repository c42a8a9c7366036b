# Needs the catalogue or a user's files. Promises one cohort per dataset.

SYNTHETIC = [name for name, entry in plan.known.items() if entry.synthetic_from]
_SOURCES = {plan.dataset(name).synthetic_from or name for name in plan.datasets}
DOWNLOADED = sorted(name for name in _SOURCES if plan.dataset(name).files)


rule download:
    output:
        out("work/downloads/{dataset}.json"),
    log:
        out.log("download/{dataset}"),
    benchmark:
        out.benchmark("download/{dataset}")
    localrule: True
    conda:
        "../../envs/graphdx.yaml"
    params:
        files=lambda w: plan.dataset(w.dataset).files,
    script:
        "../../scripts/download.py"


rule cohort:
    input:
        lambda w: rules.download.output if plan.dataset(w.dataset).files else [],
    output:
        out(layout.COHORT),
    log:
        out.log("cohort/{dataset}"),
    benchmark:
        out.benchmark("cohort/{dataset}")
    wildcard_constraints:
        dataset=one_of(name for name in plan.known if name not in SYNTHETIC),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(base_mb=4000, further=lambda w: megabytes(own_files(w.dataset))),
    params:
        recipe=recipe,
        code=lambda w: code("cohort.py", plan.dataset(w.dataset).reader),
    script:
        "../../scripts/cohort.py"


rule synthesise:
    input:
        lambda w: out(layout.COHORT, dataset=plan.dataset(w.dataset).synthetic_from),
    output:
        out(layout.COHORT),
    log:
        out.log("synthesise/{dataset}"),
    benchmark:
        out.benchmark("synthesise/{dataset}")
    wildcard_constraints:
        dataset=one_of(SYNTHETIC),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        scale=config["synthetic_scale"],
        seed=config["seed"],
        code=code("synthesise.py"),
    script:
        "../../scripts/synthesise.py"
