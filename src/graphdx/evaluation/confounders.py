"""Which columns go with the label, and is that all that a model has learned?"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import gammaincc

from graphdx.core.arrays import Floats, Ints
from graphdx.core.cohort import Cohort
from graphdx.core.seeds import derive_seed
from graphdx.core.target import Target
from graphdx.data.structure.likeness import ROUNDING_ERROR, embedded, encoded, span
from graphdx.evaluation.adjustment import CLEAR, Adjustment
from graphdx.evaluation.comparison import ranking
from graphdx.evaluation.relabelling import Relabelling
from graphdx.evaluation.results import Results, predicted
from graphdx.evaluation.ridge import penalised_kernel
from graphdx.evaluation.statistics import SIGNIFICANCE, holm, select
from graphdx.evaluation.subsample import bounded_samples
from graphdx.evaluation.suspects import Suspect, suspects
from graphdx.methods.left_out import left_out_scores

# Of the label's variance. In a large cohort a trifling imbalance is significant too.
MIN_EXPLAINED = 0.01
# A column that the scores follow need not stand out among the sheet's many to mislead.
_SUGGESTIVE = 0.1
_PERMUTATIONS = 299
_COLUMNS = {
    "factor": str,
    "label_explained": float,
    "p_holm": float,
    "partial_correlation": float,
    "z_label": float,
    "z_factor": float,
    "exact": bool,
    "technical": bool,
    "confounder": bool,
    "survives": bool,
}


class Association:
    """The share of the label that a column explains, against permutations of whole subjects."""

    def __init__(self, cohort: Cohort, seed: int) -> None:
        rng = np.random.default_rng(derive_seed(seed, "association"))
        design = Relabelling.of(cohort.target, cohort.subjects, rng)
        labels = encoded(cohort.target.subset(design.rows))
        self.rows = design.rows
        self.labels = labels[design.draw(_PERMUTATIONS, rng).T] / np.linalg.norm(labels)

    def _test(self, design: Floats) -> tuple[float, float]:
        shares = np.sum(np.tensordot(span(design[self.rows]).T, self.labels, 1) ** 2, axis=(0, 2))
        mean, variance = shares[1:].mean(), shares[1:].var()
        if variance < ROUNDING_ERROR**2:
            return 1, 0
        # A gamma law with the permutations' moments reaches the small p that many columns ask for.
        return gammaincc(mean**2 / variance, shares[0] * mean / variance), (shares[0] - mean) / (
            1 - mean
        )

    def test(self, suspect: Suspect) -> tuple[float, float]:
        """p, and the share beyond what chance explains."""
        p, share = min(map(self._test, suspect.designs))
        return min(p * len(suspect.designs), 1), max(share, 0)


def _leader_scores(cohort: Cohort, predictions: pd.DataFrame) -> Floats:
    """(n, k) the mean held-out prediction, centred in each split; 0 for a sample never tested."""
    target: Target = cohort.target
    values = pd.DataFrame(predicted(predictions, target).reshape(len(predictions), -1))
    values -= values.groupby(predictions["split"].to_numpy()).transform("mean")
    means = values.groupby(predictions["sample_id"].to_numpy(str)).mean()
    scores = means.reindex(cohort.samples, fill_value=0).to_numpy()
    return np.hstack([-scores, scores]) if target.task == "binary" else scores


def _adjustment(cohort: Cohort, predictions: pd.DataFrame, **settings: Any) -> Adjustment:
    """Of ridge regression's scores and the leading model's, those that follow the label better."""
    subject: Ints = np.unique(cohort.subjects, return_inverse=True)[1]
    labels = encoded(cohort.target)
    kernel = penalised_kernel(cohort, np.arange(len(subject)), **settings)
    rivals = [left_out_scores(kernel, labels, subject)]
    if len(predictions):
        rivals.append(_leader_scores(cohort, predictions))
    profiles = embedded(cohort)
    adjustments = (Adjustment(cohort.target, each, subject, profiles) for each in rivals)
    return max(adjustments, key=lambda each: each.partial(labels, span(np.ones(len(labels)))).z)


def confounders(
    cohort: Cohort, predictions: pd.DataFrame, seed: int = 0, **settings: Any
) -> pd.DataFrame:
    """A row per suspect, the closest to the label first. `predictions` are the leading model's."""
    cohort = bounded_samples(cohort, derive_seed(seed, "permutation subjects"))
    every = list(suspects(cohort))
    if not every:
        return pd.DataFrame(columns=list(_COLUMNS)).astype(_COLUMNS)
    p, shares = np.transpose(list(map(Association(cohort, seed).test, every)))
    adjustment = _adjustment(cohort, predictions, **settings)
    rows: list[tuple[Any, ...]] = []
    followed = {}
    for suspect, alone, adjusted, share in zip(every, p, holm(p), shares, strict=True):
        outcome = adjustment.weigh(suspect)
        misleads = alone <= _SUGGESTIVE and outcome.is_followed
        flagged = (adjusted <= SIGNIFICANCE and share >= MIN_EXPLAINED) or (
            misleads and not outcome.survives
        )
        if misleads and not outcome.exact and (suspect.technical or not suspect.is_measurement):
            followed[len(rows)] = suspect
        evidence = share, adjusted, *outcome.label, outcome.column.z
        verdict = outcome.exact, suspect.technical, flagged, outcome.survives or not flagged
        rows.append((suspect.name, *evidence, *verdict))
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    if len(followed) > 1 and table["survives"].all():
        # Two batches may each leave a signal, which is the other's.
        together = adjustment.partial(encoded(cohort.target), adjustment.basis(*followed.values()))
        if together.z < CLEAR:
            table.loc[list(followed), ["confounder", "survives"]] = True, False
    return table.sort_values("label_explained", ascending=False, kind="stable", ignore_index=True)


def run_confounders(
    results: Results, dataset: str, models: Sequence[str], **posing: Any
) -> pd.DataFrame:
    """The step: `confounders` for one dataset of a scored run."""
    scores = select(results.scores, dataset=dataset, protocol="leak_free")
    best = next(iter(ranking(scores[scores["model"].isin(models)])["model"]), None)
    predictions = select(results.predictions, dataset=dataset, protocol="leak_free", model=best)
    return confounders(results.cohort(dataset), predictions, **posing)
