"""A saved model's answers for an external cohort, less the samples that it was trained on."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from graphdx.core.arrays import Bools, Floats
from graphdx.core.cohort import Cohort
from graphdx.core.errors import InputError
from graphdx.core.table import Table
from graphdx.data.readers.names import listing
from graphdx.evaluation.external.reading import External
from graphdx.evaluation.external.scores import scores_of
from graphdx.models.answer_table import answer_columns, explanation_columns
from graphdx.models.explanation import has_answer
from graphdx.models.saved_model import Answers, Chosen, SavedModel
from graphdx.prediction.alignment import aligned
from graphdx.prediction.recognition import recognised, sketches

_REASONS = {
    "identical": "Left out: it is a training sample.",
    "alike": "Left out: it is far closer to one training subject than strangers are.",
    "public": "Left out: it is in a public study that the model borrowed from.",
    "same_subject": "Left out: another sample of its subject was in training.",
}


class Overlap(NamedTuple):
    checked: Literal["yes", "identical only", "no"]
    reasons: pd.Series  # (n,) a key of _REASONS, or ""
    public_studies: tuple[str, ...] = ()  # those that were borrowed from, and have some of these

    @property
    def found(self) -> Bools:
        return (self.reasons != "").to_numpy()


def _in_public_studies(model: SavedModel, cohort: Cohort) -> dict[str, Bools]:
    if not model.public_studies:
        return {}
    # Imported here, since no other model needs the atlas.
    from graphdx.evaluation.public.borrowed import borrowed_samples

    tables = list(cohort.tables.values())
    for summary, features in model.table_features():
        # OTUs that come without a taxonomy have the model's.
        given = cohort.tables[summary.name]
        if len(summary.lineages) and "lineage" not in given.annotations:
            values = aligned(given, features, summary).values
            tables.append(Table(summary.kind, values, features, {"lineage": summary.lineages}))
    return borrowed_samples(tables, cohort.subjects, model.public_studies)


def _overlap(model: SavedModel, cohort: Cohort) -> Overlap:
    summary, features = next(model.table_features())
    new = aligned(cohort.main, features, summary)
    if new.absent.all():
        raise InputError(
            f"The table has none of the model's features: it has {listing(cohort.main.features, 3)}"
            f", and the model {listing(features, 3)}. Name them alike, or give --taxonomy."
        )
    identical = alike = np.zeros(len(cohort.samples), bool)
    if model.sketches is not None:
        identical = recognised(sketches(new.values, model.kind), model.sketches)
    if model.fingerprints:
        alike = model.fingerprints.matches(new)
    studies = _in_public_studies(model, cohort)
    public = np.any([np.zeros_like(alike), *studies.values()], axis=0)
    related = np.isin(cohort.subjects, cohort.subjects[identical | alike | public])
    reasons = pd.Series(np.select([identical, alike, public, related], list(_REASONS), ""))
    if model.sketches is None:
        return Overlap("no", reasons, tuple(studies))
    return Overlap("yes" if model.fingerprints else "identical only", reasons, tuple(studies))


def _plain(value: Any) -> Any:
    """As JSON has it, which has no NaN."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, np.generic | np.ndarray):
        return _plain(value.tolist())
    return None if isinstance(value, float) and not np.isfinite(value) else value


@dataclass(frozen=True, eq=False)
class Validated:
    chosen: Chosen
    given: Cohort
    overlap: Overlap
    answers: Answers  # for the samples that are not in the overlap

    @classmethod
    def of(cls, chosen: Chosen, external: External) -> "Validated":
        cohort, design = external
        overlap = _overlap(chosen.model, cohort)
        if not (new := ~overlap.found).any() and overlap.public_studies:
            raise InputError(
                f"The model's training took in public studies, and these {len(new):,} samples "
                f"are theirs ({listing(overlap.public_studies)}), so they cannot test it. "
                "Validate another model with --model, or run again with --leave-out "
                f"{' '.join(overlap.public_studies)}."
            )
        if not new.any():
            raise InputError(
                f"All {len(new):,} samples were in the model's training, or are of its subjects, "
                "so they cannot test it. Give another cohort, or train the model without this one."
            )
        design = None if design is None else design[new]
        answers = chosen.model.answers(cohort.subset(new).tables, force=True, design=design)
        validated = cls(chosen, cohort, overlap, answers)
        if not validated.answered.any():
            raise InputError("The model gives no number for any sample. Check the table's scale.")
        return validated

    @cached_property
    def answered(self) -> Bools:
        return has_answer(self.answers.predicted)

    @cached_property
    def cohort(self) -> Cohort:
        """The samples that are scored."""
        return self.given.subset(np.flatnonzero(~self.overlap.found)[self.answered])

    @property
    def predicted(self) -> Floats:
        return self.answers.predicted[self.answered]

    @property
    def withheld(self) -> list[str]:
        """Why `predict` would not answer each scored sample, or ""."""
        return np.array(self.answers.withheld)[self.answered].tolist()

    @cached_property
    def scores(self) -> dict[str, Any]:
        return scores_of(self.cohort, self.predicted, self.chosen.model.threshold)

    @cached_property
    def scores_without_withheld(self) -> dict[str, Any] | None:
        usual = np.array(self.withheld) == ""
        if usual.all() or not usual.any():
            return None
        cohort, predicted = self.cohort.subset(usual), self.predicted[usual]
        return scores_of(cohort, predicted, self.chosen.model.threshold)

    @property
    def summary(self) -> dict[str, Any]:
        """The content of validation.json."""
        model, given = self.chosen.model, self.given
        matched = [asdict(each) | {"lacking": len(each.lacking)} for each in self.answers.coverage]
        about = {
            "model": self.chosen.name,
            "task": model.task,
            "threshold": None if model.task == "continuous" else model.threshold,
            "score_in_its_run": self.chosen.own_score,
            "grouped_by": given.about["grouped_by"],
            "overlap_checked": self.overlap.checked,
            "training_samples_left_out": given.samples[self.overlap.found],
            "public_studies_borrowed_from": list(model.public_studies),
            "public_studies_recognised": list(self.overlap.public_studies),
            "predict_would_refuse": bool(self.answers.refusals),
            "predict_would_withhold": sum(map(bool, self.withheld)),
            "without_withheld": self.scores_without_withheld,
            "cautions": self.answers.cautions,
            "matched": matched,
            "notes": given.about["notes"],
        }
        return _plain(self.scores | about)

    def table(self, explain: bool = False) -> pd.DataFrame:
        """A row per labelled sample: the content of predictions.tsv."""
        model, given, answers = self.chosen.model, self.given, self.answers
        parts = [answer_columns(model, answers.predicted).assign(note=answers.withheld)]
        parts += [explanation_columns(model, answers)] if explain else []
        table = pd.concat(parts, axis=1).set_axis(np.flatnonzero(~self.overlap.found))
        table = table.reindex(range(len(given.samples)))
        table["note"] = self.overlap.reasons.map(_REASONS).fillna(table["note"])
        labels = np.take(model.classes, given.labels) if given.target.outputs else given.labels
        known = {"sample_id": given.samples, "subject": given.subjects, "label": labels}
        return pd.concat([pd.DataFrame(known), table], axis=1)
