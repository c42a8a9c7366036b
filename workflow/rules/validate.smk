# Needs a finished run, and an external cohort that the config names. Promises its validation.


rule validate_model:
    input:
        wiring.validating,
    output:
        wiring.files(outputs.validation_files("{dataset}", "{external}")),
    log:
        out.log("validate_model/{dataset}/{external}"),
    wildcard_constraints:
        external=r"\w+",
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(base_mb=4000, further=lambda w, input: megabytes(wiring.external_files(w))),
    params:
        entry=lambda w: plan.validations[w.dataset, w.external],
        checksums=lambda w: [
            cached_checksum(path) for path in wiring.external_files(w) if path.is_file()
        ],
        templates=combined_checksum(PACKAGE.glob("report/templates/*")),
        code=code("validate.py"),
    script:
        "../../scripts/validate.py"
