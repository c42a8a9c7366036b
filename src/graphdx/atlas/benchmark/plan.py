"""From the config's `atlas` to the benchmark's jobs: one for each disease and group of models."""

from collections.abc import Iterable
from typing import Any

from graphdx.core.config import Config
from graphdx.core.errors import InputError
from graphdx.data.public.catalogue import cohorts, cohorts_of, diseases
from graphdx.models.spec import ModelSpec
from graphdx.models.user_models import model_specs

WITHIN, BETWEEN = "leak_free", "leave_cohort_out"
DESIGNS = {WITHIN: "Within cohorts", BETWEEN: "Leaving one study out"}

DOWNLOADS = "work/atlas/downloads.json"
SCORES = "work/atlas/{disease}/{group}.tsv"
# The names of the items that are drawn.
FIGURES = ("atlas",)
TABLES = ("atlas_answers", "atlas_models", "atlas_stack", "atlas_published", "atlas_cohorts")


def _chosen(names: Iterable[str]) -> set[str]:
    chosen = set()
    for name in names:
        if name not in cohorts() and name not in diseases():
            raise InputError(
                f"atlas.cohorts has {name!r}, which is neither a cohort's name nor a disease's "
                "key. `graphdx atlas` lists both."
            )
        chosen |= {name} if name in cohorts() else {each.name for each in cohorts_of(name)}
    return chosen or set(cohorts())


class Benchmark:
    def __init__(self, config: Config) -> None:
        self.config, self.groups = config, config["atlas"]["models"]
        self._specs = {group: model_specs(models) for group, models in self.groups.items()}
        names = [name for specs in self._specs.values() for name in specs]
        if twice := {name for name in names if names.count(name) > 1}:
            raise InputError(f"atlas.models has {min(twice)!r} in two groups. Keep it in one.")
        self.cohorts: dict[str, list[str]] = {}  # by disease
        for name in sorted(_chosen(config["atlas"]["cohorts"])):
            self.cohorts.setdefault(cohorts()[name].disease, []).append(name)
        self.score_files = [
            SCORES.format(disease=disease, group=group)
            for disease in self.cohorts
            for group in self.groups
        ]

    def rounds(self, disease: str) -> dict[str, int]:
        """For each cohort. One that is in no mean is not worth a second round."""
        wanted = self.config["atlas"]["rounds"]
        return {name: wanted if cohorts()[name].counts else 1 for name in self.cohorts[disease]}

    def pools(self, disease: str) -> list[dict[str, str]]:
        """Cohorts that count and share a technology predict each other. Each has its study."""
        alike: dict[str, dict[str, str]] = {}
        for entry in (cohorts()[name] for name in self.cohorts[disease] if cohorts()[name].counts):
            alike.setdefault(entry.technology, {})[entry.name] = entry.study
        return [pool for pool in alike.values() if len(set(pool.values())) > 1]

    def fits(self, wildcards: Any) -> int:
        """For a job's run time. A cohort's round takes as long as one fit on a large table."""
        rounds = sum(self.rounds(wildcards.disease).values())
        return rounds + sum(map(len, self.pools(wildcards.disease)))

    def specs(self, group: str) -> list[ModelSpec]:
        return list(self._specs[group].values())

    def has_networks(self, group: str) -> bool:
        return any("network" in spec.needs for spec in self.specs(group))

    def settings(self, group: str) -> dict[str, Any]:
        """All of the config that a group's scores depend on."""
        keys = ["seed", "features", *["sweeps", "gnn", "device"] * self.has_networks(group)]
        return {key: self.config[key] for key in keys} | {"models": self.groups[group]}
