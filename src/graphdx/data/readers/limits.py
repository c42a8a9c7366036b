"""The largest input that graphdx takes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphdx.core.arrays import Texts
from graphdx.core.errors import InputError

MAX_SAMPLES = 30_000
MAX_FEATURES = 250_000
MAX_CELLS = 2_000_000_000
MAX_BYTES = 8_000_000_000
MAX_ROWS = 5_000_000  # of a table in long form
MAX_VALUE = 1e30  # float32 holds a distance between such samples
MAX_NAME = 20_000  # a ribosomal operon has 5,500 bases, and a probe's list of genes 9,000 letters
# A compressed file may always expand this far, and beyond it by this factor. Text with one cell
# in 500 filled shrinks about 200-fold, and a run of one byte 1,000-fold.
_FREE_BYTES = 200_000_000
_MAX_EXPANSION = 400
# NumPy gives every name the room of the longest.
_FREE_LETTERS = 100_000_000
_MAX_PADDING = 5


def require_within_limits(path: Path, samples: int, features: int) -> None:
    if samples > MAX_SAMPLES or features > MAX_FEATURES or samples * features > MAX_CELLS:
        raise InputError(
            f"{path} is too large: the limits are {MAX_SAMPLES:,} samples, {MAX_FEATURES:,} "
            f"features and {MAX_CELLS:,} cells. Filter rare features or merge them by taxon."
        )


def require_plausible_size(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > MAX_BYTES:
        raise InputError(f"{path} is too large: the limit is {MAX_BYTES / 1e9:.0f} GB, unpacked.")
    if unpacked > (most := max(_FREE_BYTES, _MAX_EXPANSION * packed)):
        raise InputError(
            f"{path} is too large when unpacked: its {packed / 1e6:.1f} MB expand past the limit "
            f"of {most / 1e6:,.0f} MB. If it is a real table, unpack it or save it as BIOM."
        )


def require_short_names(path: Path, names: Sequence[str] | Sequence[bytes]) -> None:
    lengths = list(map(len, names))
    longest = max(lengths, default=0)
    if longest > MAX_NAME:
        limit = f"the limit is {MAX_NAME:,}"
    elif longest * len(names) > max(_FREE_LETTERS, _MAX_PADDING * sum(lengths)):
        limit = f"the other {len(names) - 1:,} average {sum(lengths) // len(names):,}"
    else:
        return
    start = names[lengths.index(longest)][:30]
    raise InputError(
        f"{path}: the name that starts {start!r} is too long. It has {longest:,} letters, and "
        f"{limit}. Shorten it."
    )


def texts(path: Path, names: Sequence[str]) -> Texts:
    require_short_names(path, names)
    return np.array(names, dtype=str)
