"""Small tables and sample sheets, written as labs write them."""

import csv

import numpy as np


def write_rows(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream, **{"delimiter": "\t", "lineterminator": "\n"} | dialect).writerows(rows)
    return path


def table_rows(values, samples, features, corner="name"):
    """Features in rows, from (samples, features) values."""
    body = zip(features, np.transpose(values).tolist(), strict=True)
    return [[corner, *samples], *([name, *row] for name, row in body)]


def planted(samples=24, features=6, seed=0):
    """Counts, sample IDs and feature names. Odd samples are cases, rich in the first feature."""
    values = np.random.default_rng(seed).poisson(30, (samples, features))
    values[1::2, 0] += 60
    return values, [f"{n:03d}" for n in range(samples)], [f"taxon {n}" for n in range(features)]


def write_cohort(folder, samples=24, **columns):
    """A table and a sheet with these further columns, as the options of `read_cohort`."""
    values, ids, features = planted(samples)
    columns = {"sample_id": ids, "dx": ["well", "ill"] * (samples // 2)} | columns
    sheet = [list(columns), *zip(*columns.values(), strict=True)]
    return {
        "table": write_rows(folder / "table.tsv", table_rows(values, ids, features)),
        "samples": write_rows(folder / "sheet.tsv", sheet),
        "label": "dx",
        "case": ["ill"],
    }
