# Needs the config's `atlas`. Promises the benchmark's figure and tables, and its reference page.
# A job carries out all steps for one disease and group of models: each step alone is too short.

from graphdx.atlas.benchmark import plan as atlas_files

atlas = wiring.atlas


rule atlas_scores:
    input:
        out(atlas_files.DOWNLOADS),
    output:
        out(atlas_files.SCORES),
    log:
        out.log("atlas_scores/{disease}/{group}"),
    wildcard_constraints:
        group=one_of(each for each in atlas.groups if not atlas.has_networks(each)),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(fits=atlas.fits),
    params:
        rounds=lambda w: atlas.rounds(w.disease),
        # The flags and the studies decide which cohorts predict each other.
        pools=lambda w: atlas.pools(w.disease),
        settings=lambda w: atlas.settings(w.group),
        code=wiring.atlas_code,
    script:
        "../../scripts/atlas_scores.py"


use rule atlas_scores as atlas_scores_gnn with:
    log:
        out.log("atlas_scores_gnn/{disease}/{group}"),
    wildcard_constraints:
        group=one_of(filter(atlas.has_networks, atlas.groups)),
    resources:
        **GNN_NEEDS | needs(base_mb=4000, fits=atlas.fits),


rule draw_atlas:
    input:
        wiring.files(atlas.score_files),
    output:
        **section_files(outputs.ATLAS),
    log:
        out.log("draw_atlas"),
    localrule: True
    conda:
        "../../envs/graphdx.yaml"
    params:
        catalogue=resource_checksums("atlas/*"),
        code=code("draw_atlas.py"),
    script:
        "../../scripts/draw_atlas.py"


rule atlas_reference:
    input:
        wiring.atlas_manifest,
    output:
        page="docs/reference/atlas.md",
        folder=directory("docs/reference/atlas"),
    log:
        out.log("atlas_reference"),
    localrule: True
    conda:
        "../../envs/graphdx.yaml"
    params:
        code=code("atlas_reference.py"),
    script:
        "../../scripts/atlas_reference.py"
