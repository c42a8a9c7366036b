"""A redraw takes the stored files as they are, so they must all be of one run."""

from typing import Any

from graphdx.core.errors import InputError


def require_one_run(workflow: Any) -> None:
    """The target `scores` remakes a cohort and its predictions, but not its controls and checks."""
    allowed = workflow.dag_settings.allowed_rules
    if not allowed or "train" in allowed:
        return

    def made(file: Any) -> float:
        """By Snakemake's record, since copying a folder changes the files' own dates."""
        record = workflow.persistence.metadata(file)
        return (record and record.endtime) or 0

    for job in workflow.dag.needrun_jobs():
        scored = job.rule.name == "score" and max(map(made, job.output))
        if scored and (newer := next((file for file in job.input if made(file) > scored), None)):
            raise InputError(
                f"{newer} was made after the last whole run, so a redraw would show it with that "
                "run's controls and checks. Run without --scores-only, or give Snakemake "
                "`--forcerun score` in place of the redraw profile."
            )
