"""Stratified, grouped Monte Carlo cross-validation, and the table that stores it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from graphdx.core.arrays import Ints, Texts
from graphdx.core.errors import InputError
from graphdx.core.files import PathLike, read_tsv
from graphdx.core.seeds import derive_seed
from graphdx.core.target import Target

INNER_FOLDS = 10
# Enough for two subjects of each class in the test part and in the validation part.
MIN_SUBJECTS_PER_CLASS = 10
_ROLES = ("train", "validation", "test", "aside")
REDRAWS = 100


@dataclass(frozen=True, eq=False)
class Split:
    """Row numbers of a cohort. Models fit on `train` and choose settings without `test`."""

    number: int
    train: Ints
    validation: Ints
    test: Ints
    folds: Ints  # (len(train),) the inner fold of each training row; subjects stay whole
    # Rows that only infer a feature graph.
    aside: Ints = field(default_factory=lambda: np.empty(0, dtype=int))

    @property
    def held_out(self) -> Ints:
        return np.concatenate([self.validation, self.test])

    @property
    def inferring(self) -> Ints:
        """The rows from which a feature graph may be inferred."""
        return self.aside if len(self.aside) else self.train

    def tuning(self) -> tuple[Ints, Ints]:
        """Rows to fit on and rows to judge a setting on; two inner folds if none validate."""
        if len(self.validation):
            return self.train, self.validation
        return self.train[self.folds >= 2], self.train[self.folds < 2]

    def validating(self) -> "Split":
        """This split as a GNN uses it: with the rows of `tuning` as training and validation."""
        if len(self.validation):
            return self
        train, validation = self.tuning()
        folds = self.folds[np.isin(self.train, train)]
        return Split(self.number, train, validation, self.test, folds, self.aside)

    def widened(self) -> "Split":
        """With the validation rows among the training rows. `tuning` gives the rows that it did."""
        train = np.concatenate([self.train, self.validation])
        folds = np.concatenate([self.folds + 2, np.zeros_like(self.validation)])
        return Split(self.number, train, train[:0], self.test, folds, self.aside)


def _strata(labels: Ints, groups: Texts, rng: np.random.Generator) -> tuple[Ints, list[Ints]]:
    """Each row's group number, and each stratum's groups, shuffled. Mixed ones come second."""
    # Numbering by sorted name makes a split independent of the order of the rows.
    member = np.unique(groups, return_inverse=True)[1]
    lowest, highest = np.full(member.max() + 1, labels.max()), np.zeros(member.max() + 1, int)
    np.minimum.at(lowest, member, labels)
    np.maximum.at(highest, member, labels)
    stratum = np.where(lowest == highest, 2 * lowest, 1)
    return member, [rng.permutation(np.flatnonzero(stratum == each)) for each in np.unique(stratum)]


def subjects_per_class(target: Target, groups: Texts | Ints) -> list[int]:
    """A continuous outcome counts as two classes of equal size."""
    if target.task == "continuous":
        return [len(np.unique(groups)) // 2] * 2
    return [len(np.unique(groups[target.values == each])) for each in range(len(target.classes))]


def require_enough_subjects(target: Target, groups: Texts) -> None:
    counts, least = subjects_per_class(target, groups), MIN_SUBJECTS_PER_CLASS
    if min(counts) >= least:
        return
    need = f"Each class needs at least {least}."
    if target.task == "binary":
        found = f"{counts[1]} with the disease and {counts[0]} without"
    elif target.task == "multiclass":
        named = zip(counts, target.classes, strict=True)
        found = ", ".join(f"{count} of {name!r}" for count, name in named)
        need += " Leave the rare ones out of --classes."
    else:
        found, need = str(len(np.unique(groups))), f"A continuous outcome needs {2 * least}."
    raise InputError(f"Too few subjects to split: {found}. {need}")


def inner_folds(
    labels: Ints, groups: Texts, rng: np.random.Generator, count: int = INNER_FOLDS
) -> Ints:
    """Deal the groups to the folds, one stratum after the other."""
    member, strata = _strata(labels, groups, rng)
    order = np.concatenate(strata)
    fold = np.empty(len(order), dtype=int)
    fold[order] = np.arange(len(order)) % count
    return fold[member]


def _draw_roles(
    labels: Ints, groups: Texts, validation: float, test: float, rng: np.random.Generator
) -> Ints:
    member, strata = _strata(labels, groups, rng)
    count, kinds = member.max() + 1, len(np.unique(labels))

    def dealt(strata: list[Ints], least: int = 0) -> Ints:
        role = np.zeros(count, dtype=int)
        for stratum in strata:
            tested, validated = (
                max(round(share * len(stratum)), least if share else 0)
                for share in (test, validation)
            )
            role[stratum[:tested]] = _ROLES.index("test")
            role[stratum[tested : tested + validated]] = _ROLES.index("validation")
        return role[member]

    def covered(role: Ints) -> int:
        return len(np.unique(labels * len(_ROLES) + role))

    role = dealt(strata)
    if covered(role) == kinds * (1 + bool(validation) + bool(test)):
        return role
    # Strata of a few groups round to none. Of many draws, take one with each class in each part.
    least = min(kinds, max(count // 4, 1))
    return max((dealt([rng.permutation(count)], least) for _ in range(REDRAWS)), key=covered)


def split_of_roles(
    number: int, role: Ints, labels: Ints, groups: Texts, rng: np.random.Generator
) -> Split:
    train, validation, test = (np.flatnonzero(role == each) for each in range(3))
    return Split(number, train, validation, test, inner_folds(labels[train], groups[train], rng))


def monte_carlo_split(
    number: int, labels: Ints, groups: Texts, validation: float, test: float, seed: int
) -> Split:
    """Hold out these shares of each class's groups. The draw depends on `number` and `seed`."""
    rng = np.random.default_rng(derive_seed(seed, "split", number))
    return split_of_roles(
        number, _draw_roles(labels, groups, validation, test, rng), labels, groups, rng
    )


def leave_cohort_out(
    labels: Ints, groups: Texts, cohorts: Texts, validation: float, seed: int
) -> list[Split]:
    """Test on each cohort in turn; a split's number is its cohort's place in sorted order.

    A subject of the tested cohort is dropped from the others. A cohort has no split if the
    rest is too small to learn every class from.
    """
    splits = []
    for number, name in enumerate(np.unique(cohorts)):
        rng = np.random.default_rng(derive_seed(seed, "cohort", number))
        tested = cohorts == name
        rest = ~np.isin(groups, groups[tested])
        left = (len(np.unique(groups[rest & (labels == each)])) for each in np.unique(labels))
        if min(left) < MIN_SUBJECTS_PER_CLASS:
            continue
        role = np.where(tested, _ROLES.index("test"), -1)
        role[rest] = _draw_roles(labels[rest], groups[rest], validation, 0, rng)
        splits.append(split_of_roles(number, role, labels, groups, rng))
    return splits


def whole_cohort(labels: Ints, groups: Texts, seed: int) -> Split:
    """Train on every sample, as a saved model does."""
    rng = np.random.default_rng(derive_seed(seed, "refit"))
    return split_of_roles(0, np.zeros(len(labels), dtype=int), labels, groups, rng)


def to_table(splits: Sequence[Split], samples: Texts) -> pd.DataFrame:
    rows = [
        (split.number, samples[row], role, split.folds[place] if role == "train" else -1)
        for split in splits
        for role in _ROLES
        for place, row in enumerate(getattr(split, role))
    ]
    return pd.DataFrame(rows, columns=["split", "sample_id", "role", "fold"])


def load_splits(samples: Texts, *paths: PathLike) -> list[Split]:
    return [split for path in paths for split in from_table(read_tsv(path), samples)]


def from_table(table: pd.DataFrame, samples: Texts) -> list[Split]:
    rows = pd.Index(samples).get_indexer(table["sample_id"])
    number, role, fold = (table[column].to_numpy() for column in ("split", "role", "fold"))
    splits = []
    for each in np.unique(number):
        train, validation, test, aside = ((number == each) & (role == name) for name in _ROLES)
        parts = rows[train], rows[validation], rows[test], fold[train], rows[aside]
        splits.append(Split(int(each), *parts))
    return splits
