"""What the public studies show of one cohort. Its findings and its figures both read this."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from graphdx.core import layout
from graphdx.evaluation.comparison import CHANCE, differences
from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.markers.leaders import lead
from graphdx.evaluation.markers.rank_test import q_values
from graphdx.evaluation.public.pooling import AUC, IN_STUDY, auc_errors, pooled_auc
from graphdx.evaluation.resampling import Interval
from graphdx.evaluation.statistics import SIGNIFICANCE, holm, select

MODEL = "with_atlas"
KNOWN, OPPOSITE, NOT_SHOWN, UNMATCHED = "known", "opposite", "not shown", "not in the studies"
# If no feature differs on its own, so many leaders are looked up.
LEADERS = 10
# Below this AUC, a score that is above chance is still of little use.
_WEAK = 0.6
# A smaller part of a genus may well move against the whole, and contradict nobody.
_MOST_OF_TAXON = 0.5


class Replication(Enum):
    YES = auto()
    WEAKLY = auto()
    ONE_WAY = auto()
    OTHER_DISEASE = auto()  # fits the cohort clearly better
    NOT_SHOWN = auto()
    REVERSED = auto()


def _listed(effects: pd.DataFrame, chosen: pd.DataFrame) -> list[str]:
    names = effects.columns.str.removeprefix(IN_STUDY)
    return ["; ".join(names[row]) for row in chosen.to_numpy()]


@dataclass(frozen=True, eq=False)
class Conclusions:
    diagnosis: Diagnosis

    def _read(self, pattern: str) -> Any:
        return self.diagnosis.results.read(pattern, dataset=self.diagnosis.dataset)

    @property
    def about(self) -> dict[str, Any]:
        return self._read(layout.PUBLIC_ABOUT)

    @property
    def aucs(self) -> pd.DataFrame:
        return self._read(layout.PUBLIC_AUCS)

    @property
    def studies(self) -> pd.DataFrame:
        """Those of the disease, with the AUC of the cohort's model in each."""
        return select(self.aucs, disease=self.about["disease"])

    @property
    def on_public(self) -> Interval:
        return pooled_auc(self.studies)

    @property
    def on_cohort(self) -> Interval:
        return Interval(*(self.about["on_cohort"][each] for each in AUC))

    @property
    def replication(self) -> Replication:
        """The public score on the cohort is the test. A model of mere noise also lies a little
        along or against a real disease's direction, so it can be off chance in every study."""
        inward, outward = self.on_cohort, self.on_public
        against = outward.high < CHANCE
        if inward.high < CHANCE or (
            against and inward.value < CHANCE and self.diagnosis.has_signal
        ):
            return Replication.REVERSED
        if not inward.low > CHANCE or outward.value <= CHANCE:
            return Replication.NOT_SHOWN
        if self.diagnosis.has_signal and self.by_disease["higher"].any():
            return Replication.OTHER_DISEASE
        if not outward.low > CHANCE:
            return Replication.ONE_WAY
        return Replication.YES if min(inward.value, outward.value) >= _WEAK else Replication.WEAKLY

    @cached_property
    def by_disease(self) -> pd.DataFrame:
        """The named disease, then the others from the highest AUC down. Another is `scored` if it
        is above chance and `higher` if it is above the first, allowing for their number; and
        `lower` if it is clearly below the first."""
        rows = []
        for disease, studies in self.aucs.groupby("disease", sort=False):
            auc = dict(zip(AUC, pooled_auc(studies), strict=True))
            counts = studies[["cases", "controls"]].sum().to_dict()
            rows.append({"disease": disease, "studies": len(studies)} | counts | auc)
        table = pd.DataFrame(rows)
        table = table.iloc[[0, *table["auc"][1:].sort_values(ascending=False, kind="stable").index]]
        logits = auc_errors(table)
        p = np.append(np.nan, np.where(logits.mean[1:] > 0, logits.p[1:], 1))
        gaps = logits._replace(
            mean=logits.mean - logits.mean[0], error=np.hypot(logits.error, logits.error[0])
        )
        return table.assign(
            p_holm=holm(p),
            scored=holm(p) <= SIGNIFICANCE,
            higher=holm(np.append(np.nan, np.where(gaps.mean > 0, gaps.p, 1)[1:])) <= SIGNIFICANCE,
            lower=(gaps.mean < 0) & (gaps.p <= SIGNIFICANCE),
        ).reset_index(drop=True)

    @cached_property
    def features(self) -> pd.DataFrame:
        """Every feature, the leaders first. Only those that are `asked` about get a `status`."""
        own, public = self.diagnosis.markers, self._read(layout.PUBLIC_EFFECTS)
        own = own[["feature", "q"]].assign(effect=lead(own))[["feature", "effect", "q"]]
        table = own.merge(public.astype({"feature": own["feature"].dtype}), "left", "feature")
        effects = table.filter(regex=f"^{IN_STUDY}")
        agreement = effects.mul(table["effect"], axis=0)
        asked = table["q"] <= SIGNIFICANCE
        asked = asked if asked.any() else pd.Series(table.index < LEADERS)
        tested = asked & table["pooled"].notna()
        table["pooled_q"] = np.nan
        if tested.any():
            table.loc[tested, "pooled_q"] = q_values(table.loc[tested, "pooled_p"].to_numpy(float))
        shown, same = table["pooled_q"] <= SIGNIFICANCE, table["pooled"] * table["effect"] > 0
        against = (table["effect"] != 0) & (table["share_of_taxon"] > _MOST_OF_TAXON)
        cases = [~asked, ~tested, shown & same, shown & against]
        return pd.concat(
            [
                table.drop(columns=effects.columns).assign(
                    status=np.select(cases, ["", UNMATCHED, KNOWN, OPPOSITE], NOT_SHOWN),
                    agree=(agreement > 0).sum(axis=1),
                    disagree=(agreement < 0).sum(axis=1),
                    agreeing_studies=_listed(effects, agreement > 0),
                    disagreeing_studies=_listed(effects, agreement < 0),
                ),
                effects,
            ],
            axis=1,
        )

    @cached_property
    def shares(self) -> pd.Series:
        """The public score's, in each split."""
        chosen = {"dataset": self.diagnosis.dataset, "protocol": "leak_free", "model": MODEL}
        rows = select(self.diagnosis.results.choices, **chosen, setting="public_share")
        return rows["value"].astype(float)

    @cached_property
    def gain(self) -> Any:
        """Over the stack or, without one, the best other model: a row with `against`; or None."""
        ranked = self.diagnosis.ranking["model"].tolist()
        others = sorted((each for each in ranked if each != MODEL), key=lambda m: m != "stack")
        if MODEL not in ranked or not others:
            return None
        table = differences(self.diagnosis.contenders, [(MODEL, others[0])])
        return next(table.assign(against=others[0]).itertuples())
