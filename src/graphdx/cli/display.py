"""What the user sees of a running workflow."""

from pathlib import Path

import pandas as pd
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column

from graphdx.cli.launch import Event
from graphdx.core.layout import Layout


def failure(subject: str, log: Path, lines: int) -> str:
    """A message with the log's last lines, where the cause is."""
    text = log.read_text(errors="replace") if log.is_file() else ""
    cause = "\n".join(text.strip().splitlines()[-lines:])
    return f"{subject} failed: {cause}\nIts log is {log}"


def score_table(summary: pd.DataFrame) -> str:
    """A line for each run, the best of a dataset and protocol first."""
    metric = next(name.removesuffix("_low") for name in summary if name.endswith("_low"))
    runs = [name for name in ("dataset", "protocol") if summary[name].nunique() > 1]
    lines = [[*runs, "model", f"{metric} [95% interval]"]]
    for _, rows in summary.groupby(["dataset", "protocol"], sort=False):
        for _, row in rows.sort_values(metric, ascending=False, kind="stable").iterrows():
            mean, low, high = row[[metric, f"{metric}_low", f"{metric}_high"]]
            score = f"{mean:.3f}" + ("" if pd.isna(low) else f" [{low:.3f}, {high:.3f}]")
            shown = score if pd.isna(row["reason"]) else f"Skipped. {row['reason']}"
            lines.append([*row[[*runs, "model"]], shown])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


class Display:
    """A progress bar, or a line per step where the output is no terminal."""

    def __init__(self, work: Path) -> None:
        self.work = work
        self.running: dict[int, str] = {}
        self.logs: dict[int, Path] = {}
        self.failures: list[str] = []
        console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        self.bar = Progress(
            BarColumn(20),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn(
                "{task.description}", markup=False, table_column=Column(ratio=1, no_wrap=True)
            ),
            console=console,
            expand=True,
            transient=True,
            disable=not console.is_terminal,
        )
        self._task = self.bar.add_task("planning", total=None)
        self._finished = ""

    def show(self, event: Event) -> None:
        match event:
            case "job_info", job, rule, wildcards:
                self.logs[job] = self.work / Layout(".").log("/".join([rule, *wildcards.values()]))
                details = ", ".join(f"{name} {value}" for name, value in wildcards.items())
                self.running[job] = f"{rule} ({details})" if details else rule
            case "job_finished", job:
                self._finished = self.running.pop(job, "")
            case "job_error", job if job in self.running:
                self.failures.append(
                    failure(f"Step {self.running.pop(job)}", self.logs[job], lines=1)
                )
            case "progress", done, total:
                self.bar.update(self._task, completed=done, total=total)
                if self.bar.disable:
                    self.bar.console.print(f"[{done}/{total}] {self._finished}")
        self.bar.update(self._task, description=next(iter(self.running.values()), ""))
