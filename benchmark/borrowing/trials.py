"""A public cohort run as a user's, with the stack's members trained once for every disease."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from graphdx.core.cohort import Cohort
from graphdx.core.config import merged, shipped
from graphdx.core.metrics import main_score
from graphdx.core.runs import Run
from graphdx.core.splits import Split, monte_carlo_split, split_of_roles
from graphdx.data.public.loading import load_grouped
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.public.consulting import Consultation
from graphdx.evaluation.runner import Runner
from graphdx.evaluation.training import train
from graphdx.models.predictions import Predictions

FEW = 40
_DATASET = "cohort"


@cache
def _plan(splits: int) -> Plan:
    config = merged(shipped(), shipped("own_cohort")) | {"splits": splits, "block_size": splits}
    return Plan(config | {"cohorts": {_DATASET: {"table": "", "disease": "crc"}}})


def _few(cohort: Cohort, number: int) -> Split:
    """About FEW samples to train and validate on, and all others to test."""
    labels, subjects, share = cohort.labels, cohort.subjects, FEW / len(cohort.samples)
    drawn = monte_carlo_split(number, labels, subjects, share / 6, 1 - share, 0)
    role = np.zeros(len(labels), int)
    role[drawn.validation], role[drawn.test] = 1, 2
    return split_of_roles(number, role, labels, subjects, np.random.default_rng(number))


@dataclass(frozen=True)
class Trial:
    name: str  # a public cohort
    splits: int
    folder: Path  # keeps the members' predictions
    few: bool = False
    shuffle: int = 0  # a seed, or 0 for the true labels

    @cached_property
    def cohort(self) -> Cohort:
        cohort = load_grouped(self.name)
        if not self.shuffle:
            return cohort
        _, first, subject = np.unique(cohort.subjects, return_index=True, return_inverse=True)
        labels = np.random.default_rng(self.shuffle).permutation(cohort.labels[first])
        return cohort.with_labels(labels[subject])

    @cached_property
    def _splits(self) -> list[Split]:
        if self.few:
            return [_few(self.cohort, number) for number in range(self.splits)]
        return Runner(_plan(self.splits), {_DATASET: self.cohort}).all_splits(_DATASET, "leak_free")

    def _trained(self, model: str, **needed: object) -> Predictions:
        fitting = _plan(self.splits).fitting(Run(_DATASET, "leak_free", model))
        return train(self.cohort, self._splits, fitting, **needed)

    def _kept(self, model: str) -> Predictions:
        path = self.folder / f"{self.name}-{self.splits}-{self.few}-{self.shuffle}-{model}.json"
        if not path.exists():
            self._trained(model).save(path)
        return Predictions.load(path)

    @cached_property
    def _members(self) -> dict[str, Predictions]:
        return {model: self._kept(model) for model in _plan(self.splits).members("stack")}

    def _auc(self, predictions: Predictions) -> float:
        pairs = zip(self._splits, predictions.splits, strict=True)
        target = self.cohort.target
        return float(
            np.mean([main_score(target.subset(s.test), np.array(p.test)) for s, p in pairs])
        )

    @cached_property
    def own(self) -> dict[str, float]:
        stack = self._trained("stack", members=self._members)
        return {"forest": self._auc(self._kept("random_forest")), "stack": self._auc(stack)}

    def borrowing(self, consultation: Consultation) -> dict[str, float]:
        """Empty if the atlas has nothing to offer."""
        found = self._trained("with_atlas", members=self._members, public=consultation.public)
        if found.declined:
            return {}
        share = np.mean([float(each.choices["public_share"]) for each in found.splits])
        return self.own | {"with_atlas": self._auc(found), "share": float(share)}
