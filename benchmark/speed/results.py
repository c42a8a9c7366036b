"""The benchmark's sections, and the table of their results."""

from collections.abc import Iterable
from importlib import import_module, metadata

import pandas as pd
from threadpoolctl import threadpool_limits

from graphdx.core.versions import versions
from graphdx.report.provenance import hardware
from speed.tables import as_table

# Modules of this package. Each has `cases()`.
SECTIONS = ("gnn", "gcda", "graphs", "commands")
# Those whose `cases` take `matching`.
SELECTIVE = ("gnn", "commands")
_LIBRARIES = ("python", "torch", "numpy", "scipy", "scikit-learn", "numba", "snakemake", "dgl")


def _machine() -> dict[str, str]:
    used = {name: versions()[name] for name in _LIBRARIES if name in versions()}
    used["torch-geometric"] = metadata.version("torch-geometric")
    return {
        "hardware": "{processor}, {cores} cores, {memory_gb} GB, {system}".format(**hardware()),
        "versions": ", ".join(f"{name} {version}" for name, version in used.items()),
    }


def measured(sections: Iterable[str], **options: str) -> pd.DataFrame:
    tables = []
    for section in sections:
        rows = []
        cases = import_module(f"speed.{section}").cases
        with threadpool_limits(1):
            for each in cases(**options):
                beside = f"; {each.peer} {each.peer_seconds:.3g} s" if each.peer else ""
                print(f"{each.case}: {each.seconds:.3g} s{beside}", flush=True)
                rows.append(each)
        tables.append(as_table(rows).assign(section=section, **_machine()))
    return pd.concat(tables, ignore_index=True)
