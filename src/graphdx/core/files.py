"""Reading and writing graphdx's own files. A file appears whole or not at all."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

PathLike = str | os.PathLike[str]

# Read as text, so that a sample called 007 or NA keeps its name.
_TEXT_COLUMNS = (
    "factor",
    "network",
    "study",
    "trained_on",
    "tested_on",
    "class",
    "dataset",
    "sample_id",
    "subject",
    "feature",
    "setting",
    "value",
    "reason",
)


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which replaces `path` on success."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".partial-{target.name}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def write_tsv(table: pd.DataFrame, path: PathLike) -> None:
    with atomic(path) as scratch:
        table.to_csv(scratch, sep="\t", index=False, lineterminator="\n")


def read_tsv(path: PathLike) -> pd.DataFrame:
    return pd.read_csv(
        path,
        sep="\t",
        dtype=dict.fromkeys(_TEXT_COLUMNS, str),
        keep_default_na=False,
        na_values=[""],
    )


def write_text(text: str, path: PathLike) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_json(content: Any, path: PathLike) -> None:
    write_text(json.dumps(content, indent=1, default=lambda number: number.item()) + "\n", path)


def read_json(path: PathLike) -> Any:
    return json.loads(Path(path).read_bytes())


def checksum(path: PathLike) -> str:
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
