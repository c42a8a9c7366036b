"""A model as it is loaded from its file: it answers new samples, where they are fit for it."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from graphdx.core.arrays import Bools, Floats, Ints, Matrix, Texts, side_by_side
from graphdx.core.errors import InputError
from graphdx.core.table import Kind, Table
from graphdx.core.target import Task
from graphdx.data.readers.names import listing
from graphdx.models.covariates import Covariates
from graphdx.models.explanation import all_contributions, where_answered
from graphdx.models.problem import Predictor
from graphdx.prediction.alignment import Aligned, aligned, tables_of_frame
from graphdx.prediction.checking import checked
from graphdx.prediction.coverage import Coverage, coverage
from graphdx.prediction.fingerprints import Fingerprints
from graphdx.prediction.measures import batches
from graphdx.prediction.recognition import recognised, sketches
from graphdx.prediction.summary import TableSummary

Samples: TypeAlias = Matrix | pd.DataFrame | pd.Series


class Answers(NamedTuple):
    predicted: Floats  # (m, *outputs), NaN where a sample is withheld
    withheld: list[str]  # (m,) why, or ""
    trained_on: Bools  # (m,)
    cautions: list[str]  # about the whole table
    coverage: list[Coverage]  # for each table, what matched
    refusals: list[str]  # the cautions that only `force` lets pass
    values: Matrix  # as the predictor took them


@dataclass(frozen=True, eq=False)
class SavedModel:
    features: Texts  # (p,) the columns that the predictor takes; see `Cohort.features`
    tables: tuple[TableSummary, ...]
    fitted: Predictor
    task: Task = "binary"
    classes: tuple[str, ...] = ("control", "case")
    threshold: Floats | float = 0.5  # for `called_classes`
    spread: float = 0.15  # the SD of its answers for held-out samples
    # Its answer for the cohort's mean, to tell whether today's libraries read it as it was meant.
    probe: Floats | None = None
    # Of the training samples, if the run's private part is at hand.
    sketches: Floats | None = field(default=None, repr=False)
    fingerprints: Fingerprints | None = field(default=None, repr=False)

    @property
    def kind(self) -> Kind:
        return self.tables[0].kind

    @property
    def predictor(self) -> "SavedModel":
        return self

    @property
    def covariates(self) -> Covariates | None:
        """The sample sheet's columns that it takes beside the tables, if any."""
        return getattr(self.fitted, "covariates", None)

    @property
    def public_studies(self) -> tuple[str, ...]:
        """The atlas's cohorts that it learned from too, if any."""
        return getattr(self.fitted, "public_studies", ())

    def _further(self, design: Floats | None) -> list[Matrix]:
        if self.covariates and design is None:
            raise InputError(
                f"The model also takes the covariates {listing(self.covariates.names)}. Give them "
                "with --samples SHEET or, in Python, as covariates=."
            )
        return [] if design is None else [design]

    def require_further_tables(self, given: Iterable[str]) -> None:
        needed = [each.name for each in self.tables[1:]]
        if set(given) != set(needed):
            also = " ".join(f"--also {name}=FILE" for name in needed)
            raise InputError(
                f"The model learned from {len(self.tables)} tables. Give the others as {also}."
                if needed
                else "The model learned from one table. Leave out --also."
            )

    def table_features(self) -> Iterator[tuple[TableSummary, Texts]]:
        """Each table with its features, named as in its own file."""
        ends = np.cumsum([len(table.mean_profile) for table in self.tables])
        for place, names in enumerate(np.split(self.features, ends[:-1])):
            prefix = f"{self.tables[place].name}: " * (place > 0)
            yield self.tables[place], np.array([name.removeprefix(prefix) for name in names])

    def answer_for_mean(self) -> Floats:
        mean = np.concatenate([table.usual for table in self.tables], dtype=float)
        if self.covariates:
            mean = np.append(mean, np.zeros_like(self.covariates.centre))
        return np.asarray(self.fitted.predict(mean[None]), float)

    def _aligned(self, tables: Mapping[str, Table]) -> list[Aligned]:
        return [aligned(tables[each.name], names, each) for each, names in self.table_features()]

    def _effect(self, parts: list[Matrix], place: int, rows: Ints, other: Matrix) -> float:
        given = [part[rows] for part in parts]
        changed = [other if each == place else part for each, part in enumerate(given)]
        before, after = (self.fitted.predict(side_by_side(each)) for each in (given, changed))
        return float(np.abs(after - before).mean() / self.spread)

    def _answer_to(self, place: int, values: Floats) -> Floats:
        """With every other table at its mean."""
        parts: list[Matrix] = [np.tile(each.usual, (len(values), 1)) for each in self.tables]
        parts[place] = values
        if self.covariates:
            parts.append(np.zeros((len(values), len(self.covariates.centre))))
        return self.fitted.predict(side_by_side(parts))

    def answers(
        self, tables: Mapping[str, Table], force: bool = False, design: Floats | None = None
    ) -> Answers:
        """`tables` are by the model's names for them, with the same samples. A table that is
        unfit is an InputError or, with `force`, a caution. `design` is the encoded covariates."""
        new = self._aligned(tables)
        parts, count = [each.values for each in new] + self._further(design), len(new[0].empty)
        trained_on, withheld, cautions = np.zeros(count, bool), [""] * count, []
        refusals: list[str] = []
        if self.sketches is not None:
            trained_on = recognised(sketches(parts[0], self.kind), self.sketches)
        for place, each in enumerate(new):
            which = f"Table {each.summary.name!r}: " * (place > 0)
            found = checked(each, trained_on & (place == 0), partial(self._effect, parts, place))
            for fault in found.faults:
                if fault.refuses and not force:
                    raise InputError(which + fault.text)
                cautions.append(which + fault.text)
                refusals += cautions[-1:] * fault.refuses
            for row, fault_of_row in enumerate(found.withheld):
                if fault_of_row and not withheld[row]:
                    withheld[row] = which + fault_of_row.text
        matched = [coverage(t, partial(self._answer_to, place)) for place, t in enumerate(new)]
        values = side_by_side(parts)
        predicted = np.concatenate([self.fitted.predict(values[rows]) for rows in batches(count)])
        predicted, empty = predicted.astype(float), np.any([each.empty for each in new], axis=0)
        predicted[empty if force else np.array(withheld) != ""] = np.nan
        return Answers(predicted, withheld, trained_on, cautions, matched, refusals, values)

    def _design(self, values: Matrix | pd.DataFrame, given: pd.DataFrame | None) -> Floats | None:
        if not self.covariates or given is None:
            return None
        # Imported here, since the readers are slow to load and other models need none.
        from graphdx.models.new_covariates import from_frame

        encoded = from_frame(self.covariates, given, values)
        for caution in encoded.cautions:
            warnings.warn(caution, stacklevel=4)
        return encoded.design

    def _answered(self, values: Samples, covariates: pd.DataFrame | None) -> tuple[Matrix, Floats]:
        """The values as the predictor takes them, and its answers."""
        if isinstance(values, pd.Series):
            values = values.to_frame().T.infer_objects()
        design = self._design(values, covariates)
        if isinstance(values, pd.DataFrame):
            answers = self.answers(tables_of_frame(values, self.tables), design=design)
            notes = [
                f"{sample} gets NaN. {why}"
                for sample, why in zip(values.index, answers.withheld, strict=True)
                if why
            ]
            for caution in [*answers.cautions, *notes]:
                warnings.warn(caution, stacklevel=3)
            return answers.values, answers.predicted
        if further := self._further(design):
            values = side_by_side([values, *further])
        values = values if sparse.issparse(values) else np.asarray(values)
        return values, self.fitted.predict(values)

    def predict(self, values: Samples, covariates: pd.DataFrame | None = None) -> Floats:
        """An array is in the order of `features`. A DataFrame is aligned by its columns' names
        and checked as in `answers`. `covariates` go with a DataFrame by index, and with an array
        by order."""
        return self._answered(values, covariates)[1]

    def explain(
        self, values: Samples, covariates: pd.DataFrame | None = None, of: str | None = None
    ) -> pd.DataFrame:
        """A row per sample that adds up to `predict`: `baseline`, and each feature's contribution.
        With several classes, to the probability `of` one: by default, the one that is called."""
        given, predicted = self._answered(values, covariates)
        table = where_answered(all_contributions(self, given, of), predicted)
        return table.set_axis(values.index) if isinstance(values, pd.DataFrame) else table

    probability = predict


class Chosen(NamedTuple):
    """One of a run's models, with what the run found."""

    name: str
    model: SavedModel
    doubt: str  # what the verdict has against its answers
    own_score: float  # its mean AUC or R² over the run's splits, if scores.tsv has it
