"""A score of the disease that was learned from taxa's ranks, and so carries from study to study."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, diags_array

from graphdx.core.arrays import Floats, Ints, Matrix, dense
from graphdx.core.contributions import Contributions
from graphdx.core.preprocessing import profiles
from graphdx.models.flat_forest import Forest
from graphdx.models.stack import Stack
from graphdx.prediction.soft_ranks import SoftRanks


@dataclass(frozen=True, eq=False)
class TaxonView:
    """From a cohort's values to the ranks of the taxa that it shares with the atlas."""

    first: int  # the column at which its table of taxa begins
    members: csr_array  # (p, k) the features that make up each taxon
    ranks: SoftRanks | None = None

    @property
    def kept(self) -> Ints:
        return np.arange(self.members.shape[1])

    def relative(self, values: Matrix) -> Matrix:
        return profiles(values[:, self.first : self.first + self.members.shape[0]], "abundance")

    def shares(self, values: Matrix) -> Floats:
        return dense(self.relative(values) @ self.members)

    def of_taxa(self, taxa: Ints) -> "TaxonView":
        return TaxonView(self.first, self.members[:, taxa])

    def ranked_among(self, values: Matrix) -> "TaxonView":
        return replace(self, ranks=SoftRanks.fit(self.shares(values)))

    def apply(self, values: Matrix) -> Floats:
        assert self.ranks
        return self.ranks.apply(self.shares(values))

    def by_feature(self, values: Matrix, parts: Floats) -> tuple[Ints, Floats]:
        """A taxon's (m, k) part is divided among its features by their abundance in that sample,
        or evenly if it has none of them. Gives the columns, and their (m, columns) parts."""
        used = np.flatnonzero(self.members.sum(axis=1))
        members, shares = self.members[used], self.shares(values)
        per_share = np.divide(parts, shares, out=np.zeros_like(parts), where=shares > 0)
        evenly = members @ diags_array(1 / members.sum(axis=0))
        present = dense(self.relative(values)[:, used]) * (per_share @ members.T)
        return self.first + used, present + (parts * (shares == 0)) @ evenly.T


@dataclass(frozen=True, eq=False)
class RankScore:
    """A ridge and extra trees, added. Both were fitted to labels less their study's mean."""

    weights: Floats  # (k,)
    forest: Forest  # its preprocessing is a TaxonView

    @property
    def view(self) -> TaxonView:
        return self.forest.preprocessing  # type: ignore[return-value]

    def ranked_among(self, values: Matrix) -> "RankScore":
        view = self.view.ranked_among(values)
        return replace(self, forest=replace(self.forest, preprocessing=view))  # type: ignore[arg-type]

    def of_ranks(self, ranks: Floats) -> Floats:
        return ranks @ self.weights + self.forest.vote(ranks)

    def predict(self, values: Matrix) -> Floats:
        return self.of_ranks(self.view.apply(values))

    def contributions(self, values: Matrix) -> Contributions:
        trees = self.forest.contributions(values)
        parts = self.view.apply(values) * self.weights + trees.parts[..., 0]
        columns, divided = self.view.by_feature(values, parts)
        return Contributions(trees.baseline, columns, divided[..., None])


@dataclass(frozen=True, eq=False)
class PublicScore:
    """What the public studies of a disease offer one cohort, or why they offer nothing."""

    score: RankScore | None = None
    studies: tuple[str, ...] = ()  # the atlas's cohorts that it learned from
    carried_over: float = 0  # see `learning.carried_over`
    declined: str = ""


@dataclass(frozen=True, eq=False)
class WithAtlas(Stack):
    """A stack whose last member is a `RankScore`."""

    public_studies: tuple[str, ...] = ()
