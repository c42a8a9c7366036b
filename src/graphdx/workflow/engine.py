"""Snakemake's own process. Run as a module, this is the `snakemake` command."""

from typing import Any

from graphdx.core.collecting import collect_rarely

_DEFAULT_RATE = 100, 1  # jobs, seconds


def lift_default_rate_limit(workflow: Any) -> None:
    """Under a limit, Snakemake wakes once a timespan for each job that has finished, and outstays
    its last job by one. Its API has no limit by default, but its command has no option for that."""
    rate = workflow.scheduling_settings.max_jobs_per_timespan
    if rate and (rate.max_jobs, rate.timespan) == _DEFAULT_RATE:
        workflow.scheduler.job_rate_limiter = None


if __name__ == "__main__":
    collect_rarely()
    from snakemake.cli import main

    main()
