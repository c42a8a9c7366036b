"""A plan carried out in memory, by the steps that the rules call and with the same arguments."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from graphdx.core import layout
from graphdx.core.arrays import Ints
from graphdx.core.cohort import Cohort
from graphdx.core.runs import Run
from graphdx.core.splits import Split
from graphdx.evaluation.confounders import run_confounders
from graphdx.evaluation.gcda_weights import gcda_weights
from graphdx.evaluation.graph_building import build_graphs, rank_neighbours
from graphdx.evaluation.held_out import held_out_predictions
from graphdx.evaluation.importance import feature_importance
from graphdx.evaluation.panels import final_panel
from graphdx.evaluation.permutation import permutation_scores
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.results import Results
from graphdx.evaluation.saving import blank_model, save
from graphdx.evaluation.scoring import Rows, ScoredRun, comparison_scores, gather, rows_of
from graphdx.evaluation.splitting import draw_splits
from graphdx.evaluation.study_effects import effects_by_study
from graphdx.evaluation.study_matrix import study_matrix
from graphdx.evaluation.training import train
from graphdx.methods.sample_graphs.split_graphs import SplitGraphs
from graphdx.models.predictions import Predictions
from graphdx.models.saved import save_reason

if TYPE_CHECKING:
    from graphdx.evaluation.public.consulting import Consultation


class Runner:
    """Each step is done when it is first needed, and once."""

    def __init__(self, plan: Plan, cohorts: Mapping[str, Cohort]) -> None:
        self.plan, self.cohorts = plan, cohorts
        self.splits, self.ranks = cache(self._splits), cache(self._ranks)
        self.graphs, self.sweep = cache(self._graphs), cache(self._sweep)
        self.trained, self.gathered = cache(self._trained), cache(self._gathered)
        self.consultation, self.scored = cache(self._consultation), cache(self._scored)

    def _splits(self, dataset: str, protocol: str, block: str) -> list[Split]:
        scheme = self.plan.scheme(dataset, protocol)
        return draw_splits(self.cohorts[dataset], scheme, block, **self.plan.splitting(dataset))

    def _ranks(self, dataset: str) -> dict[str, Ints]:
        return rank_neighbours(self.cohorts[dataset], self.plan.distances(dataset))

    def _graphs(self, dataset: str, protocol: str, block: str) -> SplitGraphs:
        cohort, splits = self.cohorts[dataset], self.splits(dataset, protocol, block)
        perc_val = self.plan.perc_val(dataset)
        return build_graphs(cohort, splits, self.ranks(dataset), protocol, perc_val)

    def _sweep(self, dataset: str, protocol: str, block: str) -> pd.DataFrame:
        # Imported here, since torch takes seconds and only the networks need it.
        from graphdx.evaluation.sweeping import sweep

        key = dataset, protocol, block
        settings = self.plan.sweeping(dataset, protocol)
        return sweep(self.cohorts[dataset], self.splits(*key), self.graphs(*key), **settings)

    def _consultation(self, dataset: str) -> "Consultation":
        # Imported here, since only a cohort that names a disease needs the atlas.
        from graphdx.evaluation.public.consulting import Consultation

        return Consultation(self.cohorts[dataset], **self.plan.consulting[dataset])

    def _public(self, run: Run) -> dict[str, Any]:
        return {"public": self.consultation(run.dataset).public} if self.plan.borrows(run) else {}

    def _trained(self, run: Run, block: str) -> Predictions:
        key = run.dataset, run.protocol, block
        needed: dict[str, Any] = {
            "members": {
                member: self.block(run._replace(model=member), block)
                for member in self.plan.members(run.model)
            }
        } | self._public(run)
        if "sample_graph" in self.plan.model(run.model).needs:
            needed["graphs"] = self.graphs(*key)
        if self.plan.needs_sweep(run):
            needed["sweep"] = self.sweep(*key)
        return train(self.cohorts[run.dataset], self.splits(*key), self.plan.fitting(run), **needed)

    def block(self, run: Run, block: str) -> Predictions:
        return self.trained(self.plan.source(run), block)

    def predictions(self, run: Run) -> Predictions:
        return Predictions.joined(self.block(run, each) for each in self.plan.blocks_of(run))

    def _joined(self, dataset: str, protocol: str, blocks: list[str]) -> list[Split]:
        return [split for block in blocks for split in self.splits(dataset, protocol, block)]

    def all_splits(self, dataset: str, protocol: str) -> list[Split]:
        return self._joined(dataset, protocol, self.plan.blocks(protocol))

    def steps(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """The work behind scores.tsv, in named pieces, for a display of progress."""
        for run in self.plan.comparison:
            for block in self.plan.blocks_of(run):
                title = f"{self.plan.model(run.model).title}, splits {block}"
                yield title, partial(self.block, run, block)

    def _scored(self, run: Run) -> Rows:
        splits = self._joined(*run[:2], self.plan.blocks_of(run))
        scored = ScoredRun(run, self.cohorts[run.dataset], splits, self.predictions(run))
        return rows_of(scored, self.plan.config["specificity"])

    @cached_property
    def compared(self) -> dict[str, pd.DataFrame]:
        """The gathered tables of the compared runs alone."""
        return gather(map(self.scored, self.plan.comparison))

    @cached_property
    def scores(self) -> pd.DataFrame:
        return comparison_scores(self.compared["scores"], self.plan.comparison)

    @cached_property
    def held_out(self) -> pd.DataFrame:
        return held_out_predictions(self.cohorts.__getitem__, self.compared, self.plan.comparison)

    def _gathered(self) -> dict[str, pd.DataFrame]:
        sweeps = (
            (dataset, protocol, self.sweep(dataset, protocol, block))
            for dataset, protocol in self.plan.swept
            for block in self.plan.blocks(protocol)
        )
        return gather(map(self.scored, self.plan.runs), sweeps)

    def results(self) -> Results:
        """What only a verdict needs is computed when it is first read."""
        plan = self.plan
        makers: dict[str, Callable[[], Any]] = {
            path: partial(self.gathered().__getitem__, name)
            for name, path in layout.GATHERED.items()
        }
        results = Results(".", lambda path: makers[path]())
        for dataset, cohort in self.cohorts.items():
            permutations = plan.config["permutations"]
            for pattern, maker in {
                layout.COHORT: partial(self.cohorts.__getitem__, dataset),
                layout.PERMUTATIONS: partial(
                    permutation_scores, cohort, permutations, **plan.posing
                ),
                layout.CONFOUNDERS: partial(
                    run_confounders, results, dataset, plan.models, **plan.posing
                ),
                layout.PANEL: partial(
                    final_panel, results, dataset, plan.fitting(Run(dataset, "leak_free", "panel"))
                ),
                layout.GCDA_WEIGHTS: partial(gcda_weights, cohort, plan.weighing(dataset)),
                layout.IMPORTANCE: partial(feature_importance, cohort, **plan.posing),
                layout.STUDY_MATRIX: partial(study_matrix, cohort, **plan.posing),
                layout.STUDY_EFFECTS: partial(effects_by_study, cohort, **plan.config["features"]),
            }.items():
                makers[pattern.format(dataset=dataset)] = maker
        for dataset in plan.consulting:
            found = self.consultation(dataset)
            makers[layout.PUBLIC_ABOUT.format(dataset=dataset)] = found.about
            makers[layout.PUBLIC_AUCS.format(dataset=dataset)] = found.aucs
            makers[layout.PUBLIC_EFFECTS.format(dataset=dataset)] = found.effects
        return results

    def save_models(self, dataset: str, folder: Path) -> None:
        """Refit each model on all samples, and write it under `folder`."""
        plan = self.plan
        runs = {model: Run(dataset, "leak_free", model) for model in plan.saved_models(dataset)}
        paths = {m: folder / layout.SAVED_MODEL.format(dataset=dataset, model=m) for m in runs}
        blank = blank_model(self.cohorts[dataset], plan.posing["max_features"])
        for model in sorted(runs, key=plan.members):  # a stack after its members
            private = folder / layout.PRIVATE_MODEL.format(dataset=dataset, model=model)
            if reason := plan.model(model).not_saved:
                save_reason(paths[model], private, reason)
                continue
            save(
                (paths[model], private),
                plan.model(model).holds_profiles,
                blank,
                self.cohorts[dataset],
                self.all_splits(dataset, "leak_free"),
                plan.fitting(runs[model]),
                self.predictions(runs[model]),
                {member: self.predictions(runs[member]) for member in plan.members(model)},
                {member: paths[member] for member in plan.members(model)},
                plan.config["specificity"],
                **self._public(runs[model]),
            )
