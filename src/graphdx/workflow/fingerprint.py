"""Checksums that rules take as parameters, so that changed code or input reruns them.

Snakemake watches a rule's script, but not the package that the script calls.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from graphdx.core.files import checksum
from graphdx.paths import PACKAGE, ROOT

# Quicker than parsing, which every start of the workflow would pay for.
_IMPORT = re.compile(r"^ *(?:from|import) graphdx\.([\w.]+)(?: import (\([^)]*|.*))?", re.MULTILINE)

# Files do not change while a workflow is being planned.
cached_checksum = cache(checksum)


@cache
def _sources() -> dict[str, Path]:
    """The package's files, by module name after `graphdx.`."""
    parts = len(PACKAGE.parts)
    return {".".join(p.parts[parts:]).removesuffix(".py"): p for p in PACKAGE.rglob("*.py")}


@cache
def imported_by(path: Path) -> set[Path]:
    """The package's files that this one imports. A name after `import` may be a module too."""
    candidates = (
        candidate
        for module, names in _IMPORT.findall(path.read_text(encoding="utf-8"))
        for candidate in (module, *(f"{module}.{name}" for name in re.findall(r"\w+", names)))
    )
    return {_sources()[name] for name in candidates if name in _sources()}


def combined_checksum(paths: Iterable[Path]) -> str:
    return hashlib.sha256("".join(sorted(map(cached_checksum, paths))).encode()).hexdigest()[:16]


@cache
def code(script: str, *references: str) -> str:
    """Checksum of `scripts/<script>` and of all the package code that it imports.

    `references` add what it loads by name, as `graphdx.module:name`.
    """
    pending = [ROOT / "scripts" / script]
    pending += [_sources()[each.partition(":")[0].removeprefix("graphdx.")] for each in references]
    reached: set[Path] = set()
    while pending:
        path = pending.pop()
        if path not in reached:
            reached.add(path)
            pending += imported_by(path)
    return combined_checksum(reached)
