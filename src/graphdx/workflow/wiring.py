"""Which rule makes a file, and what it reads. Methods that take wildcards are input functions."""

import re
from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Any

from graphdx.atlas.benchmark.plan import DOWNLOADS, Benchmark
from graphdx.core import layout
from graphdx.core.config import Config
from graphdx.core.errors import InputError
from graphdx.core.runs import Run
from graphdx.data.catalogue import own_files
from graphdx.models.spec import Need
from graphdx.models.user_models import source_files
from graphdx.papers.plan import PaperPlan
from graphdx.paths import RESOURCES
from graphdx.workflow import outputs
from graphdx.workflow.fingerprint import cached_checksum, code, combined_checksum

# A model goes to the rule of the first of these needs that it has, or else to the plain one.
_TRAINING_RULES: dict[Need, str] = {
    "members": "stack",
    "environment": "deep_forest",
    "base_count": "sweep_base_count",
    "network": "train_gnn",
    "sample_graph": "degree_alone",
}
_SAVING_RULES: dict[Need, str] = {"members": "save_stack", "network": "save_gnn"}
_REFERENCE_SPLITS = 20


def one_of(names: Iterable[str]) -> str:
    """A wildcard constraint; with no names it matches nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


def resource_checksums(pattern: str) -> list[str]:
    return [cached_checksum(path) for path in sorted(RESOURCES.glob(pattern))]


def _run(wildcards: Any) -> Run:
    """A model is saved as it was run leak-free."""
    return Run(wildcards.dataset, wildcards.get("protocol", "leak_free"), wildcards.model)


class Wiring:
    def __init__(self, config: Config) -> None:
        self.plan, self.out = PaperPlan(config), layout.Layout(config["results"])
        plan, self.atlas = self.plan, Benchmark(config)
        self.synthetic = [name for name, entry in plan.known.items() if entry.synthetic_from]
        self.read = [name for name in plan.known if name not in self.synthetic]
        sources = {plan.dataset(name).synthetic_from or name for name in plan.datasets}
        self.downloaded = sorted(name for name in sources if plan.dataset(name).files)
        self._models = sorted({run.model for run in plan.runs})

    def _rule(self, model: str, rules: dict[Need, str], plain: str) -> str:
        needs = self.plan.model(model).needs
        return next((rule for need, rule in rules.items() if need in needs), plain)

    def trained_by(self, rule: str) -> str:
        return one_of(m for m in self._models if self._rule(m, _TRAINING_RULES, "train") == rule)

    def saved_by(self, rule: str) -> str:
        def saving_rule(model: str) -> str:
            unsaved = self.plan.model(model).not_saved
            return "save_reason" if unsaved else self._rule(model, _SAVING_RULES, "save")

        return one_of(model for model in self._models if saving_rule(model) == rule)

    def files(self, names: Iterable[str]) -> list[str]:
        return [self.out(name) for name in names]

    def per_dataset(self, pattern: str, datasets: Iterable[str]) -> list[str]:
        return [self.out(pattern, dataset=dataset) for dataset in datasets]

    def panels(self, datasets: Iterable[str]) -> list[str]:
        return self.per_dataset(layout.PANEL, datasets if "panel" in self.plan.models else [])

    def environments(self) -> list[str]:
        needed = any("environment" in self.plan.model(model).needs for model in self._models)
        return self.files([layout.ENVIRONMENT] if needed else [])

    def targets(self) -> list[str]:
        atlas = self.atlas.groups
        return self.files(outputs.ATLAS.files if atlas else outputs.results_files(self.plan))

    def prepared(self) -> list[str]:
        if self.atlas.groups:
            return [self.out(DOWNLOADS)]
        atlas = self.files([DOWNLOADS] if self.plan.consulting else [])
        return [*self.per_dataset(layout.DOWNLOADS, self.downloaded), *atlas, *self.environments()]

    def atlas_download(self, wildcards: Any) -> list[str]:
        """An outcome that the public studies cannot serve is declined without them."""
        entry = self.plan.config["cohorts"][wildcards.dataset]
        return self.files([] if entry.get("classes") or entry.get("continuous") else [DOWNLOADS])

    def public_evidence(self, datasets: Iterable[str]) -> list[str]:
        patterns = layout.PUBLIC_ABOUT, layout.PUBLIC_AUCS, layout.PUBLIC_EFFECTS
        return [self.out(pattern, dataset=each) for each in datasets for pattern in patterns]

    def _public_score(self, run: Run) -> list[str]:
        return self.per_dataset(layout.PUBLIC_SCORE, [run.dataset] * self.plan.borrows(run))

    def own_files(self, wildcards: Any) -> list[Path]:
        return own_files(self.plan.config["cohorts"].get(wildcards.dataset, {}))

    def downloads(self, wildcards: Any) -> list[str]:
        return self.per_dataset(layout.DOWNLOADS, {wildcards.dataset} & set(self.downloaded))

    def recipe(self, wildcards: Any) -> dict[str, Any]:
        """What a dataset is made from. An own cohort's files count by content, not by date."""
        entry, paths = self.plan.dataset(wildcards.dataset), self.own_files(wildcards)
        options = dict(entry.options)
        if entry.files:
            paths = sorted(RESOURCES.glob("annotations/*.tsv"))
            paths += [Path(options[key]) for key in entry.supplied]
        elif not paths:
            options.setdefault("seed", self.plan.config["seed"])
        checksums = [cached_checksum(path) for path in paths if path.is_file()]
        return {"reader": f"graphdx.{entry.reader}", "options": options, "checksums": checksums}

    def _splits(self, dataset: str, protocol: str, block: str) -> str:
        scheme = self.plan.scheme(dataset, protocol)
        return self.out(layout.SPLITS, dataset=dataset, scheme=scheme, block=block)

    def _predictions(self, run: Run, block: str) -> str:
        return self.out(layout.PREDICTIONS, **self.plan.source(run)._asdict(), block=block)

    def block(self, wildcards: Any) -> dict[str, Any]:
        return {
            "cohort": self.out(layout.COHORT, **wildcards),
            "splits": self._splits(wildcards.dataset, wildcards.protocol, wildcards.block),
        }

    def block_with_graphs(self, wildcards: Any) -> dict[str, Any]:
        graphs = {"ranks": layout.RANKS, "graphs": layout.GRAPHS}
        return self.block(wildcards) | {
            k: self.out(each, **wildcards) for k, each in graphs.items()
        }

    def training(self, wildcards: Any) -> dict[str, Any]:
        run = _run(wildcards)
        on_graphs = "sample_graph" in self.plan.model(run.model).needs
        members = (run._replace(model=member) for member in self.plan.members(run.model))
        return (self.block_with_graphs if on_graphs else self.block)(wildcards) | {
            "sweep": [self.out(layout.SWEEP, **wildcards)] if self.plan.needs_sweep(run) else [],
            "members": [self._predictions(member, wildcards.block) for member in members],
            "public": self._public_score(run),
        }

    def _scored(self, run: Run) -> tuple[list[str], list[str]]:
        """A run's files of splits, and of predictions."""
        blocks = self.plan.blocks_of(run)
        splits = [self._splits(run.dataset, run.protocol, block) for block in blocks]
        return splits, [self._predictions(run, block) for block in blocks]

    def saving(self, wildcards: Any) -> dict[str, Any]:
        run, members = _run(wildcards), self.plan.members(wildcards.model)
        splits, predictions = self._scored(run)
        return {
            "cohort": self.out(layout.COHORT, dataset=run.dataset),
            "blank": self.out(layout.BLANK_MODEL, dataset=run.dataset),
            "splits": splits,
            "predictions": predictions,
            "members": [path for m in members for path in self._scored(run._replace(model=m))[1]],
            "public": self._public_score(run),
            "saved_members": [
                self.out(layout.SAVED_MODEL, dataset=run.dataset, model=each) for each in members
            ],
        }

    def external_files(self, wildcards: Any) -> list[Path]:
        return own_files(self.plan.validations[wildcards.dataset, wildcards.external])

    def validating(self, wildcards: Any) -> list[str]:
        """All that `graphdx validate` reads of a run."""
        models = [
            self.out(pattern, dataset=wildcards.dataset, model=model)
            for pattern in (layout.SAVED_MODEL, layout.PRIVATE_MODEL)
            for model in self.plan.saved_models(wildcards.dataset)
        ]
        return [*models, *self.files([layout.SCORES, layout.REPORT["answers"]])]

    def fitting(self, wildcards: Any) -> Any:
        return self.plan.fitting(_run(wildcards))

    def members(self, wildcards: Any) -> list[str]:
        return self.plan.members(wildcards.model)

    def model_code(self, script: str, wildcards: Any) -> list[str]:
        spec = self.plan.model(wildcards.model)
        # A study's model may run another one, whose fitting is then its `base`.
        fitting = self.fitting(wildcards)
        base = fitting["parameters"].get("base", fitting)
        return [code(script, spec.factory, base["factory"]), combined_checksum(source_files(spec))]

    def scoring(self, runs: Iterable[Run]) -> list[tuple[tuple[str, ...], list[str], list[str]]]:
        """Each run with its files of splits and of predictions, relative to the run's folder."""
        inside = copy(self)
        inside.out = layout.Layout(".")
        return [(tuple(run), *inside._scored(run)) for run in runs]

    def swept(self) -> list[tuple[str, str, str]]:
        """Each sweep's dataset, protocol and file, relative to the run's folder."""
        return [
            (
                dataset,
                protocol,
                layout.SWEEP.format(dataset=dataset, protocol=protocol, block=block),
            )
            for dataset, protocol in self.plan.swept
            for block in self.plan.blocks(protocol)
        ]

    def scored_files(self, runs: list[Run]) -> list[str]:
        blocks = {path for run in runs for paths in self._scored(run) for path in paths}
        datasets = dict.fromkeys(run.dataset for run in runs)
        return [*self.per_dataset(layout.COHORT, datasets), *sorted(blocks)]

    def atlas_code(self, wildcards: Any) -> list[str]:
        """With the factories' names, so that a warm start imports them once for all jobs."""
        specs = self.atlas.specs(wildcards.group)
        factories = [
            name for spec in specs for name in (spec.factory, spec.widened_factory) if name
        ]
        own = (path for spec in specs for path in source_files(spec))
        return [code("atlas_scores.py", *factories), combined_checksum(own), *factories]

    def atlas_manifest(self, wildcards: Any) -> str:
        if self.plan.config["atlas"]["cohorts"]:
            raise InputError("The atlas's reference needs all cohorts: take out atlas.cohorts.")
        return self.out(outputs.ATLAS.manifest)

    def reference_manifests(self, wildcards: Any) -> list[str]:
        """Refuses while planning: a job that started would first clear the old reference."""
        plan = self.plan
        audited = {"ibd", "crc"} <= set(plan.study("leak_audit"))
        studied = plan.study("boosting_graphsage") and plan.study("gcda")
        if not (audited and studied and plan.config["splits"] >= _REFERENCE_SPLITS):
            raise InputError(
                f"The reference needs config/paper.yaml, with at least {_REFERENCE_SPLITS} splits."
            )
        papers = outputs.boosting_graphsage(plan), outputs.gcda(plan)
        shown = outputs.AUDIT, outputs.CLAIMS, *papers, outputs.COMPARISON
        return self.files(section.manifest for section in shown)
