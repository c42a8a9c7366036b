"""What the server loads before it forks. A miss or a failure here costs only time."""

import os
import pickle
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from graphdx.core.versions import versions

# In a script's imports, or in its parameters as a model's or a reader's `module:name`.
_MODULE = re.compile(r"graphdx(?:\.[a-z]\w*)+")
# For Snakemake's preamble, and for reading a .npz.
_EVERY_JOB = ("snakemake.io", "snakemake.iocontainers", "encodings.cp437")
# These are known to survive a fork. A user's model and its libraries stay in the job.
_SHARED = {"graphdx", "matplotlib", "numba", "numpy", "pandas", "scipy", "sklearn", "torch"}


def _kernels() -> list[tuple[str, str, Any]]:
    """Each function that numba has compiled or read from its cache, with the argument types."""
    if "numba" not in sys.modules:
        return []
    from numba.extending import is_jitted

    return [
        (module, name, signature)
        for module in list(sys.modules)
        if module.startswith("graphdx.")
        for name, each in vars(sys.modules[module]).items()
        if is_jitted(each) and each.__module__ == module
        for signature in each.signatures
    ]


def note_loaded(notes: Path, before: set[str]) -> None:
    """In a job that has ended: what it had to load itself, for the next job of its script."""
    new = [name for name in sys.modules if name not in before]
    modules = [name for name in new if name.partition(".")[0] in _SHARED]
    with suppress(Exception):
        scratch = notes.with_suffix(f".{os.getpid()}")
        scratch.write_bytes(pickle.dumps((modules, _kernels())))
        scratch.replace(notes)


def load_for(script_text: str, notes: Path) -> None:
    versions()
    modules, kernels = [], []
    with suppress(Exception):
        modules, kernels = pickle.loads(notes.read_bytes())
    for module in (*_EVERY_JOB, *_MODULE.findall(script_text), *modules):
        with suppress(Exception):
            import_module(module)
    for module, name, signature in kernels:
        with suppress(Exception):
            getattr(import_module(module), name).compile(signature)
