"""Results as a table, and as the cells that people read."""

from collections.abc import Iterable
from dataclasses import asdict

import numpy as np
import pandas as pd

from speed.timing import LIMIT, Timing


def as_table(rows: Iterable[Timing]) -> pd.DataFrame:
    table = pd.DataFrame(map(asdict, rows)).rename(
        columns={"score": "auc", "peer_score": "peer_auc"}
    )
    return table.map(lambda cell: float(f"{cell:.4g}") if isinstance(cell, float) else cell)


def rounded(number: float, digits: int = 2) -> str:
    """To so many significant digits, but never coarser than a whole number."""
    if np.isnan(number):
        return ""
    magnitude = int(np.log10(float(f"{number:.{digits}g}")) // 1)
    return f"{number:,.{max(0, digits - 1 - magnitude)}f}"


def _beside_the_best(rows: pd.DataFrame) -> dict[str, str]:
    """Of one case's rows."""
    best = rows[rows["peer"] != LIMIT].sort_values("peer_seconds").iloc[0]
    texts = {name: best[name] if pd.notna(best[name]) else "" for name in ("peer", "note")}
    aucs = best[["auc", "peer_auc"]].dropna()
    return {
        "Case": best["case"],
        "Ours (s)": rounded(best["seconds"]),
        "Best peer": texts["peer"],
        "Peer (s)": rounded(best["peer_seconds"]),
        "Ratio": rounded(best["peer_seconds"] / best["seconds"]),
        "AUC, ours and peer's": ", ".join(f"{auc:.3f}" for auc in aucs),
        "Note": texts["note"],
    }


def _without_empty_columns(cells: list[dict[str, str]]) -> pd.DataFrame:
    table = pd.DataFrame(cells).fillna("")
    return table.loc[:, (table != "").any()]


def plain_cells(table: pd.DataFrame) -> pd.DataFrame:
    """A line for each case. A ratio is the peer's time over ours."""
    return _without_empty_columns(
        [_beside_the_best(rows) for _, rows in table.groupby("case", sort=False)]
    )


def gnn_cells(table: pd.DataFrame) -> pd.DataFrame:
    """With the ratios to the libraries, in brackets where those have another precision."""
    theirs, cells = table.set_index(["case", "peer"])["peer_seconds"], []
    for case, rows in table.groupby("case", sort=False):
        line, seconds = _beside_the_best(rows), rows["seconds"].iloc[0]
        exact = f"{case.rpartition(', ')[0]}, float32"
        for library in ("DGL", "PyG"):
            ratio = rounded(theirs.get((exact, library), np.nan) / seconds)
            line[f"To {library}"] = f"({ratio})" if ratio and case != exact else ratio
        line["Of the limit"] = f"{theirs[case, LIMIT] / seconds:.0%}"
        line["AUC, ours and peer's"] = line.pop("AUC, ours and peer's")
        cells.append(line | {"Note": "", "Peer (s)": ""})
    return _without_empty_columns(cells)
