# Needs the catalogue or a user's files. Promises one cohort per dataset.

from graphdx.atlas.benchmark.plan import DOWNLOADS as ATLAS_DOWNLOADS
from graphdx.data.public.catalogue import pinned


rule download:
    output:
        out(layout.DOWNLOADS),
    log:
        out.log("download/{dataset}"),
    localrule: True
    conda:
        "../../envs/graphdx.yaml"
    params:
        files=lambda w: plan.dataset(w.dataset).files,
    script:
        "../../scripts/download.py"


rule download_atlas:
    output:
        out(ATLAS_DOWNLOADS),
    log:
        out.log("download_atlas"),
    localrule: True
    conda:
        "../../envs/graphdx.yaml"
    params:
        files=pinned(),
    script:
        "../../scripts/download_atlas.py"


rule cohort:
    input:
        wiring.downloads,
    output:
        out(layout.COHORT),
    log:
        out.log("cohort/{dataset}"),
    wildcard_constraints:
        dataset=one_of(wiring.read),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(base_mb=4000, further=lambda w, input: megabytes(wiring.own_files(w))),
    params:
        recipe=wiring.recipe,
        code=lambda w: code("cohort.py", wiring.recipe(w)["reader"]),
    script:
        "../../scripts/cohort.py"


rule synthesise:
    input:
        lambda w: out(layout.COHORT, dataset=plan.dataset(w.dataset).synthetic_from),
    output:
        out(layout.COHORT),
    log:
        out.log("synthesise/{dataset}"),
    wildcard_constraints:
        dataset=one_of(wiring.synthetic),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        scale=config["synthetic_scale"],
        seed=config["seed"],
        permuted=lambda w: plan.dataset(w.dataset).permuted,
        code=code("synthesise.py"),
    script:
        "../../scripts/synthesise.py"
