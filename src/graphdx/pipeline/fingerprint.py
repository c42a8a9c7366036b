"""Checksums that rules take as parameters, so that changed code or input reruns them.

Snakemake watches a rule's script, but not the package that the script calls.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from graphdx.files import checksum
from graphdx.paths import PACKAGE, ROOT

_IMPORT = re.compile(rb"^\s*from graphdx\.([\w.]+) import", re.MULTILINE)


# Files do not change while a workflow is being planned.
cached_checksum = cache(checksum)


def _source(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _imported_by(path: Path) -> list[Path]:
    return [_source(module.decode()) for module in _IMPORT.findall(path.read_bytes())]


@cache
def code(script: str, *references: str) -> str:
    """Checksum of `scripts/<script>` and of all the package code that it imports.

    `references` add what it loads by name, as `module` or `module:function` under graphdx.
    """
    pending = [ROOT / "scripts" / script]
    pending += [_source(reference.partition(":")[0]) for reference in references]
    reached: set[Path] = set()
    while pending:
        path = pending.pop()
        if path not in reached:
            reached.add(path)
            pending += _imported_by(path)
    return hashlib.sha256("".join(sorted(map(cached_checksum, reached))).encode()).hexdigest()[:16]
