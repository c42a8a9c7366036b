# Needs every run's predictions. Promises scores.tsv, and the tables that exhibits draw on.

BLOCKS, SWEEPS = scored_blocks(), scored_sweeps()


rule score:
    input:
        sorted({path for _, *paths in BLOCKS for path in paths}),
        [path for *_, path in SWEEPS],
    output:
        **{name: out(path) for name, path in layout.GATHERED.items()},
        comparison=out(layout.SCORES),
    log:
        out.log("score"),
    benchmark:
        out.benchmark("score")
    params:
        blocks=BLOCKS,
        sweeps=SWEEPS,
        comparison=[tuple(run) for run in plan.comparison],
        code=code("score.py"),
    script:
        "../../scripts/score.py"
