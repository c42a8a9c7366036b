"""Each clade's summed abundance as a further feature."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Floats, Ints, Matrix
from graphdx.core.contributions import Contributions
from graphdx.core.preprocessing import Preprocessor
from graphdx.methods.feature_graphs.taxonomy import clade_members
from graphdx.models.problem import Fitted, HeldOut, Problem

_TRACE = 1e-9  # stands for an absent clade in the logarithm
_DIGITS = 6  # so that sums which differ by rounding alone stay tied


@dataclass(frozen=True, eq=False)
class CladeSums:
    """A preprocessor whose features are those of `plain`, and then the sums."""

    plain: Preprocessor
    members: csr_array  # (taxa, clades); the taxa are the first of `plain`'s features

    @property
    def kept(self) -> Ints:
        """A sum is no column of the values."""
        return np.append(self.plain.kept, np.full(self.members.shape[1], -1))

    def shares(self, values: Matrix) -> csr_array:
        """(m, taxa)"""
        return csr_array(self.plain.profiles(values)[:, self.plain.kept[: self.members.shape[0]]])

    def sums(self, values: Matrix) -> Floats:
        return np.log10((self.shares(values) @ self.members).toarray() + _TRACE).round(_DIGITS)

    def apply(self, values: Matrix) -> Floats:
        return np.hstack([self.plain.apply(values), self.sums(values)])


@dataclass(frozen=True, eq=False)
class WithClades:
    predictor: Any  # its `preprocessing` is a `CladeSums`

    def predict(self, values: Matrix) -> Floats:
        return self.predictor.predict(values)

    def contributions(self, values: Matrix) -> Contributions:
        """A clade's part goes to its taxa as they make it up, or evenly if it is absent."""
        found, view = self.predictor.contributions(values), self.predictor.preprocessing
        parts, of_clades = np.split(found.parts, [len(view.plain.kept)], axis=1)
        shares, members = view.shares(values).toarray(), view.members
        sums = shares @ members
        by_share = np.divide(1, sums, out=np.zeros_like(sums), where=sums > 0)
        evenly = (sums == 0) / members.sum(axis=0)
        for output, part in enumerate(np.moveaxis(of_clades, -1, 0)):
            passed_on = shares * (part * by_share @ members.T) + part * evenly @ members.T
            parts[:, : members.shape[0], output] += passed_on
        return Contributions(found.baseline, view.plain.kept, parts)


def taxa_kept(problem: Problem) -> Ints:
    """The first table's columns among the features."""
    kept = problem.preprocessing.kept
    return kept[kept < len(problem.cohort.main.features)]


def with_sums(problem: Problem, members: csr_array, fit: Callable[[Problem], Fitted]) -> Fitted:
    if not members.shape[1]:
        return fit(problem)
    view: Any = CladeSums(problem.preprocessing, members)
    extended = replace(problem, preprocessing=view)
    vars(extended)["features"] = np.hstack([problem.features, view.sums(problem.cohort.values)])
    fitted = fit(extended)
    if isinstance(fitted.predictor, HeldOut):
        return fitted
    return replace(fitted, predictor=WithClades(fitted.predictor))


def with_clades(problem: Problem, fit: Callable[[Problem], Fitted]) -> Fitted:
    """Only abundances with lineages have any."""
    table = problem.cohort.main
    if table.kind != "abundance" or "lineage" not in table.annotations:
        return fit(problem)
    return with_sums(problem, clade_members(table.annotations["lineage"][taxa_kept(problem)]), fit)
