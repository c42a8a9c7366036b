# Needs every run's predictions. Promises scores.tsv, predictions.tsv, and the tables behind the figures.


rule score:
    input:
        wiring.scored_files(plan.runs),
        wiring.files(path for *_, path in wiring.swept()),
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
        runs=wiring.scoring(plan.runs),
        sweeps=wiring.swept(),
        comparison=[tuple(run) for run in plan.comparison],
        specificity=config["specificity"],
        code=code("score.py"),
    script:
        "../../scripts/score.py"


# A target: it trains only the compared models, and a later full run keeps their predictions.
use rule score as scores with:
    input:
        lambda _: wiring.scored_files(plan.comparison),
    output:
        comparison=out(f"{layout.SCORES_ALONE}/{layout.SCORES}"),
        held_out=out(f"{layout.SCORES_ALONE}/{layout.HELD_OUT}"),
        summary=out(f"{layout.SCORES_ALONE}/{layout.SUMMARY}"),
    log:
        out.log("scores"),
    params:
        runs=lambda _: wiring.scoring(plan.comparison),
        sweeps=[],
