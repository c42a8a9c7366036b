# Needs every exhibit. Promises report.html, its verdict as text, and the run's provenance.

from graphdx.files import checksum
from graphdx.paths import PACKAGE

# Every figure and table of the run: asking for them by name redraws one that was deleted.
EXHIBIT_FILES = [
    *expand(rules.cohort_exhibits.output, dataset=DIAGNOSED),
    *(
        str(path)
        for each in workflow.rules
        if each.output.get("manifest") in EXHIBITS
        for path in each.output
    ),
]


rule html_report:
    input:
        GATHERED,
        EXHIBIT_FILES,
        expand(out(layout.COHORT), dataset=plan.datasets),
        expand([out(PERMUTATIONS), out(IMPORTANCE)], dataset=DIAGNOSED),
        manifests=[*expand(rules.cohort_exhibits.output.manifest, dataset=DIAGNOSED), *EXHIBITS],
    output:
        page=out("report.html"),
        verdict=out("verdict.txt"),
        record=out("provenance.json"),
    log:
        out.log("html_report"),
    benchmark:
        out.benchmark("html_report")
    params:
        config=config,
        templates=[checksum(path) for path in sorted(PACKAGE.glob("report/templates/*"))],
        code=code("report.py"),
    script:
        "../../scripts/report.py"
