# Needs a finished run. Promises a verdict on each claim, docs/reference/, or a check against it.


rule claims:
    input:
        GATHERED,
        wiring.per_dataset(layout.COHORT, plan.datasets),
    output:
        **section_files(outputs.CLAIMS),
    log:
        out.log("claims"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        published=PUBLISHED,
        claims=resource_checksums("claims/*"),
        code=code("claims.py"),
    script:
        "../../scripts/claims.py"


rule reference:
    input:
        manifests=wiring.reference_manifests,
        scores=out(layout.GATHERED["scores"]),
        provenance=out("provenance.json"),
    output:
        # Not the whole folder, which also has the atlas's page.
        expand("docs/reference/{name}", name=outputs.REFERENCE_FILES),
        directory(["docs/reference/figures", "docs/reference/tables"]),
    log:
        out.log("reference"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        code=code("reference.py"),
    script:
        "../../scripts/reference.py"


rule compare_reference:
    input:
        scores=out(layout.GATHERED["scores"]),
        reference=ROOT / "docs/reference/means.tsv",
    output:
        **section_files(outputs.REFERENCE_CHECK),
    log:
        out.log("compare_reference"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        code=code("compare_reference.py"),
    script:
        "../../scripts/compare_reference.py"
