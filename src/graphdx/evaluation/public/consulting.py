"""The step that sets a cohort beside the atlas. Its labels have no part in the public score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import vstack

from graphdx.core.cohort import Cohort
from graphdx.core.errors import Declined
from graphdx.core.seeds import derive_seed
from graphdx.data.public.catalogue import cohorts_of, diseases, forms_of
from graphdx.data.public.studies import Study, atlas
from graphdx.evaluation.public import evidence
from graphdx.evaluation.public.recognition import recognised
from graphdx.evaluation.public.shared_taxa import SharedTaxa, shared_taxa
from graphdx.models.public.learning import Ranked, carried_over, learn_score, subject_weights
from graphdx.models.public.score import PublicScore

_FEWEST_TAXA = 15
# The weight of a 16S study for a table of species.
_GENERA_ALONE = 0.25


@dataclass(frozen=True, eq=False)
class Consultation:
    cohort: Cohort
    disease: str  # a key of the catalogue
    leave_out: Collection[str] = ()  # cohorts that the user names
    seed: int = 0

    @cached_property
    def _shared(self) -> SharedTaxa:
        if self.cohort.target.task != "binary":
            outcome = "three or more classes" if self.cohort.target.outputs else "a number"
            raise Declined(
                f"The public studies compare cases with controls, and this outcome is {outcome}. "
                "Name the cases with --case."
            )
        return shared_taxa(self.cohort, atlas())

    @cached_property
    def _recognised(self) -> dict[str, int] | None:
        """How many samples each cohort has; None if that cannot be looked into."""
        try:
            found = recognised(self._shared.shares, self.cohort.subjects, atlas())
        except Declined:
            return None
        return {name: int(samples.sum()) for name, samples in sorted(found.items())}

    @cached_property
    def left_out(self) -> list[str]:
        if self._recognised is None:
            return sorted(self.leave_out)
        return atlas().sharing_people([*self._recognised, *self.leave_out])

    @cached_property
    def _studies(self) -> list[Study]:
        if studies := atlas().studies(forms_of(self.disease), self.left_out):
            return studies
        causes = {
            "left out": [
                each.name for each in cohorts_of(self.disease) if each.name in self.left_out
            ],
            "flagged": self._flagged,
        }
        why = "; ".join(f"{cause}: {', '.join(names)}" for cause, names in causes.items() if names)
        raise Declined(f"No public study of this disease is left ({why}).")

    @property
    def _flagged(self) -> list[str]:
        flagged = (each.name for each in cohorts_of(self.disease) if each.flag)
        return [name for name in flagged if name not in self.left_out]

    def _learned(self) -> PublicScore:
        """Which taxa it takes goes by the table's names, and not by its values."""
        view, studies = self._shared.view, self._studies
        prevalence = (vstack([study.shares for study in studies]) > 0).mean(axis=0)
        taxa = np.flatnonzero((prevalence >= evidence.RAREST) & (view.members.sum(axis=0) > 0))
        if len(taxa) < _FEWEST_TAXA:
            raise Declined(
                f"The table overlaps too little with the public studies of this disease: it has "
                f"{len(taxa)} of their taxa, and {_FEWEST_TAXA} are needed."
            )
        has_species, given = atlas().vocabulary.is_species[taxa].any(), []
        for study in studies:
            weight = _GENERA_ALONE if has_species and not study.has_species else 1
            ranks = evidence.taxon_ranks(study, taxa)
            given.append(Ranked(ranks, study.labels, weight * subject_weights(study.subjects)))
        score = learn_score(given, view.of_taxa(taxa), derive_seed(self.seed, "public score"))
        names = tuple(each.name for study in studies for each in study.entries)
        return PublicScore(score, names, carried_over(given))

    @cached_property
    def public(self) -> PublicScore:
        try:
            return self._learned()
        except Declined as reason:
            return PublicScore(declined=str(reason))

    def _by_disease(self) -> Sequence[tuple[str, Study]]:
        """A form of the disease, or what it is a form of, is no other disease."""
        akin = {*forms_of(self.disease), diseases()[self.disease].part_of}
        others = (key for key in diseases() if key not in akin)
        return [
            *((self.disease, study) for study in self._studies),
            *((key, study) for key in others for study in atlas().studies([key], self.left_out)),
        ]

    def aucs(self) -> pd.DataFrame:
        """The cohort's own model on each public study, of every disease."""
        if self.public.declined:
            return pd.DataFrame(columns=evidence.AUC_COLUMNS)
        about = self.cohort, self._shared, atlas(), self.seed
        return evidence.own_model_on(self._by_disease(), *about)

    def effects(self) -> pd.DataFrame:
        if self.public.declined:
            return pd.DataFrame(columns=evidence.FEATURE_COLUMNS)
        return evidence.feature_effects(self._studies, self._shared, atlas())

    def about(self) -> dict[str, Any]:
        """Plain JSON for the report."""
        cohort, score = self.cohort, self.public.score
        found = {
            "disease": self.disease,
            "declined": self.public.declined,
            "recognised": self._recognised,
            "named": sorted(self.leave_out),
            "left_out": self.left_out,
            "used": list(self.public.studies),
            "flagged": self._flagged,
        }
        if not score:
            return found
        predicted = score.ranked_among(cohort.values).predict(cohort.values)
        return found | {
            "taxa": len(score.weights),
            "abundance_matched": self._shared.named,
            "on_cohort": evidence.auc_row(cohort.labels, predicted, cohort.subjects, self.seed),
        }
