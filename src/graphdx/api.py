"""`graphdx.compare` and `graphdx.validate`: what the commands do, on DataFrames and in memory."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import pandas as pd
from rich.console import Console
from rich.progress import Progress
from threadpoolctl import threadpool_limits

from graphdx.core import layout
from graphdx.core.cohort import Cohort
from graphdx.core.config import checked, merged, shipped
from graphdx.core.errors import InputError
from graphdx.core.files import PathLike, write_json, write_tsv
from graphdx.data.frames import as_arguments, cohort_from_frames
from graphdx.evaluation.datasets import public_question
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.results import Results
from graphdx.evaluation.runner import Runner
from graphdx.evaluation.splitting import default_splits
from graphdx.models.control_columns import skipped_controls
from graphdx.models.user_models import require_usable
from graphdx.workflow import outputs
from graphdx.workflow.folder import Folder

# The report and the saved models are imported where they are used: scores alone need neither.
if TYPE_CHECKING:
    from graphdx.models.saved_model import Chosen
    from graphdx.workflow.validation import Validation


@contextmanager
def _as_in_a_job(plan: Plan) -> Iterator[None]:
    """On one thread, since the order of a sum decides its last bits."""
    for run in plan.runs:
        # Only a library that is loaded can be limited.
        import_module(plan.model(run.model).factory.partition(":")[0])
    with threadpool_limits(1):
        yield


class Comparison:
    """The outcome of `compare`."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._plan = runner, runner.plan
        ((self._dataset, self._cohort),) = runner.cohorts.items()
        self._compared = runner.compared

    @cached_property
    def _results(self) -> Results:
        """With the controls, which are trained only now."""
        with _as_in_a_job(self._plan):
            return self._runner.results()

    @property
    def notes(self) -> list[str]:
        """How the data were read, as `graphdx inspect` prints it."""
        return list(self._cohort.about["notes"])

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row per model and split: the command's scores.tsv."""
        return self._runner.scores.copy()  # what a caller does to it must not reach the report

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """A row per model, split and test sample."""
        return self._compared["predictions"].dropna(axis=1, how="all")

    @cached_property
    def held_out(self) -> pd.DataFrame:
        """A row per sample: the command's predictions.tsv."""
        return self._runner.held_out.copy()

    @property
    def skipped(self) -> dict[str, str]:
        """Each model that does not apply, with the reason."""
        declined = self._compared["declined"]
        return dict(zip(declined["model"], declined["reason"], strict=True))

    @cached_property
    def verdict(self) -> str:
        from graphdx.report.page import run_verdicts
        from graphdx.report.verdict import as_text

        with _as_in_a_job(self._plan):
            return as_text(run_verdicts(self._results, self._plan))

    def _chosen(self, model: str | None) -> "Chosen":
        """Saved and loaded, so that it is the very model of `report`'s folder."""
        from graphdx.report.page import verdict_record
        from graphdx.workflow.finished_run import chosen_model

        with TemporaryDirectory() as scratch, _as_in_a_job(self._plan):
            folder = Path(scratch)
            write_tsv(self._runner.scores, folder / layout.SCORES)
            write_json(verdict_record(self._results, self._plan), folder / layout.REPORT["answers"])
            self._runner.save_models(self._dataset, folder)
            return chosen_model(folder, None, model)

    def report(self, folder: PathLike) -> Path:
        """Write the folder that `graphdx run` would, saved models too, and give its report."""
        from graphdx.workflow.drawing import draw_run

        target, names = Folder(Path(folder)), outputs.published_files(self._plan)
        with target.locked(), TemporaryDirectory(dir=target.work) as scratch:
            target.require_room(names)
            with _as_in_a_job(self._plan):
                draw_run(self._runner, self._results.drawing_in(scratch), self._dataset)
            target.publish(outputs.with_content(names, Path(scratch)), Path(scratch))
        return target.path / layout.REPORT["page"]


def _plan(
    cohort: Cohort,
    models: Sequence[Any] | None,
    settings: Mapping[str, Any],
    public: Mapping[str, Any],
) -> Plan:
    config = merged(shipped(), {**shipped("own_cohort"), "splits": default_splits(cohort)})
    # The columns that have a role decide which controls run.
    roles = {factor: factor for factor in cohort.factors} | {
        "table": "DataFrame",
        "classes": list(cohort.target.classes) if cohort.target.outputs else [],
        "continuous": cohort.target.task == "continuous",
        "covariates": list(cohort.covariates),
        "also": dict.fromkeys(list(cohort.tables)[1:], "DataFrame"),
        "graph": "DataFrame" * ("given" in cohort.graphs),
        **public,
        **skipped_controls(cohort),
    }
    config = checked(
        merged(config, settings) | {"cohorts": dict.fromkeys(config["cohorts"], roles)}
    )
    if models is not None:
        config["models"] = list(models) if isinstance(models, list | tuple) else [models]
    plan = Plan(config)
    require_usable(map(plan.model, plan.models))
    return plan


def compare(
    table: pd.DataFrame | Mapping[str, pd.DataFrame] | Sequence[pd.DataFrame],
    labels: pd.Series | Sequence[pd.Series],
    *,
    models: Sequence[Any] | None = None,
    splits: int | None = None,
    seed: int | None = None,
    specificity: float | None = None,
    panel: int | None = None,
    disease: str | None = None,
    leave_out: str | Sequence[str] = (),
    title: str | None = None,
    config: Mapping[str, Any] | None = None,
    progress: bool = True,
    **cohort_options: Any,
) -> Comparison:
    """Compare models on a table with samples in rows, as `graphdx run` does.

    Parameters
    ----------
    table : a DataFrame, several by name for the same samples, or a list with one for each study.
    labels : the outcome. It and every other Series are aligned with the table by index.
    models : names from the registry, scikit-learn estimators, or dicts with `estimator` and any
        of `name`, `parameters` and `grid`.
    splits : by default 20, or for a large cohort the 7 that test everyone once.
    seed, specificity, panel, title : as in the config.
    disease, leave_out : as `--disease` and `--leave-out`; see docs/public-studies.md.
    config : further keys of the config, such as `{"features": {"max_features": 500}}`.
    progress : print the notes and a progress bar on standard error.
    cohort_options : `case`, `control`, `classes`, `continuous`, `groups`, `cohort`, `site`,
        `covariates`, `sheet`, `kind`, `rank`, `taxonomy`, `graph` and `studies`;
        see docs/python-api.md.
    """
    named = [leave_out] if isinstance(leave_out, str) else list(map(str, leave_out))
    public = public_question({"disease": disease, "leave_out": named})
    cohort = cohort_from_frames(table, labels, **cohort_options)
    settings = {"splits": splits, "seed": seed, "specificity": specificity, "panel": panel}
    given = {key: each for key, each in (settings | {"title": title}).items() if each is not None}
    unnamed = {"title": f"A study of {len(cohort.samples):,} samples"}
    plan = _plan(cohort, models, {**unnamed, **(config or {}), **given}, public)
    runner = Runner(plan, dict.fromkeys(plan.datasets, cohort))
    console = Console(stderr=True, markup=False, highlight=False, quiet=not progress)
    console.print(*cohort.about["notes"], sep="\n", soft_wrap=True)
    steps = list(runner.steps())
    with _as_in_a_job(plan), Progress(console=console, disable=not progress) as bar:
        task = bar.add_task("", total=len(steps))
        for title, step in steps:
            bar.update(task, description=title)
            step()
            bar.advance(task)
        bar.update(task, description="Done")
    return Comparison(runner)


def validate(
    results: PathLike | Comparison,
    table: pd.DataFrame | Mapping[str, pd.DataFrame],
    labels: pd.Series,
    *,
    case: Any = None,
    control: Any = None,
    classes: Any = None,
    continuous: bool = False,
    groups: pd.Series | None = None,
    covariates: pd.DataFrame | pd.Series | None = None,
    sheet: pd.DataFrame | None = None,
    taxonomy: pd.DataFrame | pd.Series | None = None,
    model: str | None = None,
    dataset: str | None = None,
    explain: bool = False,
) -> "Validation":
    """Score a saved model on a labelled external cohort, as `graphdx validate` does.

    `results` is a run's folder or the outcome of `compare`, whose arguments describe the cohort
    here too. See docs/validation.md.
    """
    from graphdx.evaluation.external.reading import from_frames
    from graphdx.evaluation.external.validation import Validated
    from graphdx.workflow.finished_run import chosen_model
    from graphdx.workflow.validation import Validation

    columns = {"labels": labels, "groups": groups, "covariates": covariates, "sheet": sheet}
    outcome = {"case": case, "control": control, "classes": classes, "continuous": continuous}
    try:
        if isinstance(results, Comparison):
            chosen = results._chosen(model)
        else:
            chosen = chosen_model(Path(results), dataset, model)
        external = from_frames(chosen.model, table, columns, taxonomy, **outcome)
        return Validation(Validated.of(chosen, external), "External cohort", explain)
    except InputError as error:
        raise InputError(as_arguments(str(error))) from None
