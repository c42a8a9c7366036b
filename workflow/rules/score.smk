# Needs every run's predictions. Promises scores.tsv, predictions.tsv, and the tables behind the figures.


rule score:
    input:
        wiring.scored_files(),
    output:
        **{name: out(path) for name, path in layout.GATHERED.items()},
        comparison=out(layout.SCORES),
        held_out=out(layout.HELD_OUT),
    log:
        out.log("score"),
    conda:
        "../../envs/graphdx.yaml"
    resources:
        **needs(),
    params:
        runs=wiring.scoring(),
        sweeps=wiring.swept(),
        comparison=[tuple(run) for run in plan.comparison],
        specificity=config["specificity"],
        code=code("score.py"),
    script:
        "../../scripts/score.py"
