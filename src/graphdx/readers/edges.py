"""A user's graph of features, as a list of edges."""

from pathlib import Path

import numpy as np

from graphdx.arrays import Ints, Texts
from graphdx.errors import InputError
from graphdx.readers.names import listing, tidy
from graphdx.readers.rows import read_rows


def read_edges(path: Path, features: Texts) -> tuple[Ints, str]:
    """(edges, 2) feature indices from the first two columns, and a note on what matched.

    A header names no features, and so drops out like any edge to a feature that is absent.
    """
    index = {name: place for place, name in enumerate(features.tolist())}
    rows = read_rows(path, limited=False)
    pairs = [[tidy(cell) for cell in line.split("\t")[:2]] for _, line in rows]
    known = [[index[name] for name in pair if name in index] for pair in pairs]
    edges = {(min(pair), max(pair)) for pair in known if len(set(pair)) == 2}
    if not edges:
        raise InputError(
            f"{path}: no row joins two of the table's features. Its last row has "
            f"{listing(pairs[-1])}; the table has {listing(features[:3])}."
        )
    note = f"The {len(rows):,} rows of {path.name} gave {len(edges):,} edges between features."
    return np.array(sorted(edges)), note
