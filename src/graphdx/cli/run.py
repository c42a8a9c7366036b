"""`graphdx run`: check the input, write a config, and have Snakemake carry it out."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import IO, Any

import yaml

from graphdx.cli.cohort_options import given
from graphdx.cli.display import Display, failure, score_table
from graphdx.cli.launch import CONFIG, LOG, launched
from graphdx.core import layout
from graphdx.core.cohort import Cohort
from graphdx.core.config import merged, shipped
from graphdx.core.errors import InputError
from graphdx.core.files import read_tsv, write_text
from graphdx.data.catalogue import with_absolute_paths
from graphdx.data.readers.entry import Entry
from graphdx.data.readers.own_cohort import checked_cohort
from graphdx.evaluation.datasets import public_question
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.splitting import default_splits
from graphdx.models.control_columns import skipped_controls
from graphdx.models.user_models import described, model_specs, require_usable
from graphdx.papers.plan import PaperPlan
from graphdx.workflow.folder import Folder
from graphdx.workflow.gpus import require_supported_gpus
from graphdx.workflow.outputs import published_files, with_content


def _cohort(entry: dict[str, Any]) -> Cohort:
    """Read the cohort as the workflow will, so that a fault shows before anything trains."""
    cohort = checked_cohort(Entry(**entry))
    samples, features = cohort.values.shape
    size = f"{samples:,} samples and {features:,} features."
    print(size, *cohort.about["notes"], sep="\n", file=sys.stderr)
    return cohort


def _config(options: Namespace, entry: dict[str, Any]) -> dict[str, Any]:
    public = public_question(vars(options))
    if (entry or public) and not options.table:
        first = next(iter(entry | public))
        raise InputError(f"--{first} needs --table. With no options, the demo runs.")
    config = dict(shipped("own_cohort" if entry else "config"))
    config["models"] = [described(model) for model in options.models or config["models"]]
    require_usable(model_specs(config["models"]).values())
    if options.device == "cuda":
        require_supported_gpus()
    if entry:
        cohort = _cohort(entry)
        config["splits"] = default_splits(cohort)
        whole = with_absolute_paths(entry) | public | skipped_controls(cohort)
        config["cohorts"] = dict.fromkeys(config["cohorts"], whole)
    settings = "splits", "specificity", "panel", "title", "device"
    return config | {key: value for key in settings if (value := getattr(options, key))}


def _carry_out(folder: Folder, lock: IO[bytes], cores: int | None, target: str) -> bool:
    display = Display(folder.work)
    with display.bar, launched(folder.work, lock, cores, target) as events:
        for event in events:
            display.show(event)
    if event == ("exit", 0):
        return True
    failures = display.failures or [failure("The workflow", folder.work / LOG, lines=4)]
    print(*failures, "The same command resumes from here.", sep="\n", file=sys.stderr)
    if (folder.path / layout.SCORES).exists():
        print(f"The results in {folder.path} are still the last run's.", file=sys.stderr)
    return False


def _publish(folder: Folder, names: list[str], source: Path) -> None:
    if earlier := folder.publish(names, source):
        print(f"The last run's results were moved to {earlier}.", file=sys.stderr)


def _whole_run(folder: Folder, lock: IO[bytes], cores: int | None, plan: Plan) -> str | None:
    results = published_files(plan)
    folder.require_room(results)
    for name in results:
        # Snakemake would not make a model again for its private part alone.
        if name.startswith("work/") and not (folder.work / name).exists():
            (folder.work / name.removeprefix("work/")).unlink(missing_ok=True)
    if not _carry_out(folder, lock, cores, "all"):
        return None
    _publish(folder, with_content(results, folder.work), folder.work)
    verdict = (folder.path / "verdict.txt").read_text(encoding="utf-8")
    return f"{verdict}\nReport: {folder.path / 'report.html'}"


def _scores_only(folder: Folder, lock: IO[bytes], cores: int | None) -> str | None:
    results, source = [layout.SCORES, layout.HELD_OUT], folder.work / layout.SCORES_ALONE
    folder.require_room(results)
    if not _carry_out(folder, lock, cores, "scores"):
        return None
    summary = read_tsv(source / layout.SUMMARY)
    if summary["reason"].notna().all():
        reasons = (f"  {row.model}: {row.reason}" for row in summary.itertuples())
        advice = "No model applies to this cohort. Choose others with --models."
        raise InputError("\n".join([advice, *dict.fromkeys(reasons)]))
    if not folder.holds(results, source):  # or else a report that is there still stands
        _publish(folder, results, source)
    return (
        f"{score_table(summary)}\n\n"
        "Nothing was checked for chance or confounders: run again without --scores-only.\n"
        f"Scores: {folder.path / layout.SCORES}"
    )


def command(options: Namespace) -> int:
    entry = given(options)
    config = _config(options, entry)
    plan = PaperPlan(merged(shipped(), config))
    folder = Folder(options.out or Path(config["results"]))
    if options.table:
        folder.require_safe_inputs(Entry(**entry).paths)
    with folder.locked() as lock:
        text = yaml.safe_dump(config | {"results": "."}, sort_keys=False)
        write_text(text, folder.work / CONFIG)
        if options.scores_only:
            outcome = _scores_only(folder, lock, options.cores)
        else:
            outcome = _whole_run(folder, lock, options.cores, plan)
    if outcome is None:
        return 1
    print(outcome)
    return 0
