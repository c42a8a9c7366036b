"""An item is a captioned table, with or without a figure drawn from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from graphdx.core.files import PathLike, atomic, write_json, write_text, write_tsv
from graphdx.core.spreadsheet import spreadsheet_safe
from graphdx.report.tables import markdown_text, readable, to_latex, to_markdown
from graphdx.report.wording import is_substitute

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Without a date, the same results give the same bytes.
_METADATA = {"png": {}, "pdf": {"CreationDate": None}}


@dataclass(frozen=True, eq=False)
class ReportItem:
    name: str
    title: str
    caption: str
    table: pd.DataFrame
    figure: "Figure | None" = None
    digits: int = 3  # decimals for readers; the TSV keeps them all
    shown: pd.DataFrame | None = None  # what readers get, if not the TSV's table


def _flag_substitutes(table: pd.DataFrame) -> pd.DataFrame:
    """A TSV has datasets' names, not the titles that would tell a reader of a substitute."""
    flags = [is_substitute(dataset) for dataset in table.get("dataset", ())]
    return table.assign(substitute_cohort=flags) if any(flags) else table


def _save_figure(figure: "Figure", folder: Path, name: str) -> None:
    # With a layout engine, each format would be drawn twice and laid out anew.
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)
    for suffix, metadata in _METADATA.items():
        with atomic(folder / f"{name}.{suffix}") as scratch:
            figure.savefig(scratch, metadata=metadata)


def save_items(items: Iterable[ReportItem], results: PathLike, manifest: PathLike) -> None:
    """Write `tables/` and `figures/` under `results`, and a manifest for the report."""
    tables = Path(results) / "tables"
    entries = []
    for each in items:
        cells = readable(each.table if each.shown is None else each.shown, each.digits)
        write_tsv(spreadsheet_safe(_flag_substitutes(each.table)), tables / f"{each.name}.tsv")
        intro = f"**{markdown_text(each.title)}.** {markdown_text(each.caption)}"
        write_text(f"{intro}\n\n{to_markdown(cells)}", tables / f"{each.name}.md")
        write_text(to_latex(cells, f"{each.title}. {each.caption}"), tables / f"{each.name}.tex")
        if each.figure is not None:
            _save_figure(each.figure, Path(results) / "figures", each.name)
        entries.append(
            {
                "name": each.name,
                "title": each.title,
                "caption": each.caption,
                "has_figure": each.figure is not None,
                "columns": list(cells.columns),
                "rows": cells.to_numpy().tolist(),
            }
        )
    write_json(entries, manifest)
