# Promises our times beside the peers'.


rule speed:
    output:
        "results/speed/speed.tsv",
    log:
        "results/speed/speed.log",
    benchmark:
        "results/speed/benchmark.tsv"
    conda:
        "../envs/graphdx.yaml"
    # It computes on one thread, and claims the rest so that no other job disturbs the clock.
    threads: lambda _: workflow.cores
    params:
        code=lambda _: combined_checksum([*PACKAGE.rglob("*.py"), *ROOT.glob("benchmark/**/*.py")]),
    script:
        "speed_rule.py"
