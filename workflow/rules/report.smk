# Needs the gathered scores and every study's figures and tables. Promises the report.


rule comparison:
    input:
        GATHERED,
    output:
        **section_files(outputs.COMPARISON),
    log:
        out.log("comparison"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        runs=outputs.compared(plan),
        code=code("comparison.py"),
    script:
        "../../scripts/comparison.py"


rule html_report:
    input:
        GATHERED,
        wiring.files(outputs.drawn_files(plan)),
        wiring.per_dataset(layout.COHORT, plan.datasets),
        wiring.per_dataset(layout.PERMUTATIONS, plan.study("diagnostics")),
        wiring.per_dataset(layout.CONFOUNDERS, plan.study("diagnostics")),
        wiring.per_dataset(layout.IMPORTANCE, plan.study("diagnostics")),
        wiring.per_dataset(layout.GCDA_WEIGHTS, plan.study("diagnostics")),
        wiring.panels(plan.study("diagnostics")),
        wiring.public_evidence(plan.with_public),
        manifests=wiring.files(section.manifest for section in outputs.sections(plan)),
    output:
        **{name: out(path) for name, path in layout.REPORT.items()},
    log:
        out.log("html_report"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        config=config,
        templates=combined_checksum(PACKAGE.glob("report/templates/*")),
        code=code("report.py"),
    script:
        "../../scripts/report.py"
