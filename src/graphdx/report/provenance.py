"""What went into a run, and what it ran on."""

import hashlib
import json
import os
import platform
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from graphdx.core import layout
from graphdx.core.cohort import Cohort
from graphdx.core.files import read_json
from graphdx.core.versions import versions
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.results import Results


def _result_files(plan: Plan) -> Iterator[tuple[str, str]]:
    """Each result that the report is drawn from, by name, with one of its files."""
    for dataset in plan.datasets:
        yield f"{dataset} cohort", layout.COHORT.format(dataset=dataset)
    for dataset in plan.study("diagnostics"):
        yield f"{dataset} permutations", layout.PERMUTATIONS.format(dataset=dataset)
        yield f"{dataset} importance", layout.IMPORTANCE.format(dataset=dataset)
    for dataset, protocol in plan.swept:
        for block in plan.blocks(protocol):
            file = layout.SWEEP.format(dataset=dataset, protocol=protocol, block=block)
            yield f"{dataset} {protocol} sweep", file
    for run in plan.runs:
        for block in plan.blocks_of(run):
            yield (
                " ".join(run),
                layout.PREDICTIONS.format(**plan.source(run)._asdict(), block=block),
            )


def made_with(results: Results, plan: Plan) -> list[dict[str, Any]]:
    """Each set of versions, with the results that it made. Format 1 recorded none."""
    made: dict[str, dict[str, None]] = {}
    for name, file in _result_files(plan):
        record = Path(results.layout(layout.VERSIONS, file=file))
        in_memory = not Path(results.layout(file)).exists()
        used = read_json(record) if record.exists() else versions() if in_memory else {}
        made.setdefault(json.dumps(used), {})[name] = None
    return [{"versions": json.loads(key), "results": list(names)} for key, names in made.items()]


def _all_versions(sets: list[dict[str, Any]]) -> dict[str, str]:
    table = pd.DataFrame(each["versions"] for each in sets)
    return {name: " and ".join(column.dropna().unique()) for name, column in table.items()}


def _cohort_checksum(cohort: Cohort) -> str:
    """Of the samples, their values and their labels, wherever they were read from."""
    values = cohort.values
    cells = (values.data, values.indices) if isinstance(values, csr_array) else (values,)
    digest = hashlib.sha256()
    for array in (cohort.samples, cohort.features, cohort.labels, *cells):
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def hardware() -> dict[str, Any]:
    # On Linux, platform.processor() does not give the model.
    described = Path("/proc/cpuinfo")
    models = re.findall(r"model name\s*: (.+)", described.read_text()) if described.exists() else []
    return {
        "system": f"{platform.system()} {platform.machine()}",
        "processor": next(iter(models), platform.processor()),
        "cores": os.cpu_count(),
        "memory_gb": round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
    }


def timings(folder: Path) -> pd.DataFrame:
    """A row per rule, from the benchmarks of the jobs that have run in the results folder."""
    jobs = [
        pd.read_csv(path, sep="\t", na_values="-").assign(
            rule=path.relative_to(folder).with_suffix("").parts[0]
        )
        for path in folder.rglob("*.tsv")
        if path.stat().st_size  # a job that is still running has written nothing
    ]
    table = pd.concat(jobs) if jobs else pd.DataFrame(columns=["rule", "s", "cpu_time", "max_rss"])
    rules = table.groupby("rule").agg(
        jobs=("s", "size"),
        total_seconds=("s", "sum"),
        processor_seconds=("cpu_time", "sum"),
        longest_seconds=("s", "max"),
        peak_megabytes=("max_rss", "max"),
    )
    return rules.sort_values("total_seconds", ascending=False).round(1).reset_index()


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def provenance(results: Results, cohorts: Mapping[str, Cohort], plan: Plan) -> dict[str, Any]:
    config, sets = plan.config, made_with(results, plan)
    return {
        "written": datetime.now(UTC).isoformat(timespec="seconds"),
        "seed": config["seed"],
        "inputs": {name: cohort.about.get("inputs", {}) for name, cohort in cohorts.items()},
        "cohorts": {name: _cohort_checksum(cohort) for name, cohort in cohorts.items()},
        "versions": _all_versions(sets),
        "made_with": sets,
        "drawn_with": versions(),
        "hardware": hardware(),
        "devices": _records(results.devices),
        "timings": _records(timings(Path(results.layout("benchmarks")))),
        # Through JSON, which names a user's estimator object by its repr.
        "config": json.loads(
            json.dumps({k: each for k, each in config.items() if k != "results"}, default=repr)
        ),
    }
