"""The recorded results, and the tables of docs/performance.md that are drawn from them."""

import re

import pandas as pd

from graphdx.core.files import read_tsv, write_text, write_tsv
from graphdx.paths import ROOT
from speed.tables import gnn_cells, plain_cells

RECORD, PAGE = ROOT / "docs/speed.tsv", ROOT / "docs/performance.md"
# Between these comments stands the table of the sections that the first one names.
_DRAWN = re.compile(r"(<!-- drawn from speed\.tsv: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(results: pd.DataFrame, sections: list[str]) -> str:
    if sections == ["machine"]:
        machines = results[["hardware", "versions"]].drop_duplicates()
        return "".join(f"{hardware}; {versions}.\n" for hardware, versions in machines.to_numpy())
    rows = results[results["section"].isin(sections)]
    if rows.empty:
        return ""
    cells = gnn_cells(rows) if sections == ["gnn"] else plain_cells(rows)
    lines = [cells.columns, ["---"] * cells.shape[1], *cells.to_numpy()]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def drawn(page: str, results: pd.DataFrame) -> str:
    return _DRAWN.sub(lambda at: f"{at[1]}\n{_table(results, at[2].split())}\n{at[3]}", page)


def record(measured: pd.DataFrame, replacing: str = "section") -> None:
    """These replace the recorded rows of the same section, or only those of the same case."""
    if RECORD.exists():
        earlier = read_tsv(RECORD)
        measured = pd.concat([earlier[~earlier[replacing].isin(measured[replacing])], measured])
    write_tsv(measured, RECORD)
    write_text(drawn(PAGE.read_text(encoding="utf-8"), read_tsv(RECORD)), PAGE)
