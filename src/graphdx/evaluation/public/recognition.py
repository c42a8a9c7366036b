"""Which public cohorts have a table's people, judged by the profiles alone.

Two profiles of one person, even from different pipelines, correlate far better than either does
with a runner-up. That lead is measured on both sides, since strangers from one batch, or with one
bloom, resemble many of each other's neighbours too.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Bools, Floats, Ints, Texts
from graphdx.data.public.studies import Atlas
from graphdx.prediction.soft_ranks import SoftRanks

_RAREST = 0.003
# The runner-up in one cohort, which may have a person thrice, and in the whole atlas.
_RUNNER_UP, _RUNNER_UP_OF_ALL = 4, 12
# A pair with fewer taxa in common counts for less: nearly empty samples are all alike.
_MANY_SPECIES, _MANY_GENERA = 90, 50
# A cohort is recognised by so many mutual nearest pairs with such a lead, in Fisher's z.
_DECISIVE = {1: 0.4, 3: 0.2, 10: 0.12}
# Fewer samples cannot be ranked among themselves, and fewer subjects are batches and not people.
_MANY = 20


class Nearest(NamedTuple):
    """Each is (n,): a sample and its nearest in one public cohort."""

    lead: Floats
    mutual: Bools

    @property
    def likely(self) -> Bools:
        """In a cohort that is recognised. A person's second sample is nobody's nearest."""
        return self.lead > np.where(self.mutual, 0, min(_DECISIVE.values()))

    @property
    def decisive(self) -> bool:
        return any(
            np.count_nonzero(self.mutual & (self.lead > lead)) >= pairs
            for pairs, lead in _DECISIVE.items()
        )


def _directions(ranks: Floats) -> Floats:
    centred = ranks - ranks.mean(axis=1, keepdims=True)
    return centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-9)


def _highest(correlations: Floats, place: int) -> Floats:
    """The highest `place` of each row, with the least of them first."""
    if correlations.shape[1] < place:
        return np.pad(correlations, ((0, 0), (place - correlations.shape[1], 0)))
    return np.partition(correlations, -place, axis=1)[:, -place:]


def _fisher(correlations: Floats) -> Floats:
    return np.arctanh(np.clip(correlations, -0.99, 0.99))


def _at_rank(
    shares: csr_array, firsts: Ints, atlas: Atlas, of_species: bool
) -> Iterator[tuple[str, Nearest]]:
    taxa = (atlas.vocabulary.is_species == of_species) & (atlas.prevalence > _RAREST)
    taxa = np.flatnonzero(taxa & (shares.sum(axis=0) > 0))
    ours, found, tops = shares[:, taxa].toarray(), {}, []
    ranked, present = SoftRanks.fit(ours).apply(ours).astype(np.float32), ours > 0
    many = _MANY_SPECIES if of_species else _MANY_GENERA
    for name, study in atlas.cohorts.items():
        theirs = study.shares[:, taxa].toarray()
        if not (both := theirs.any(axis=0)).any():
            continue
        ranks = SoftRanks.fit(theirs)
        own = ranked if len(ours) >= _MANY else ranks.apply(ours)
        public = _directions(ranks.apply(theirs)[:, both]).astype(np.float32)
        correlations = _directions(own[:, both]) @ public.T
        nearest, best = correlations.argmax(axis=1), correlations.max(axis=1)
        by_subject = np.maximum.reduceat(correlations, firsts).T
        tops.append(_highest(correlations, _RUNNER_UP))
        runner_up = np.maximum(tops[-1][:, 0], _highest(by_subject, _RUNNER_UP)[nearest, 0])
        weight = np.minimum((present & (theirs > 0)[nearest]).sum(axis=1) / many, 1)
        found[name] = best, runner_up, weight, best >= by_subject.max(axis=1)[nearest]
    of_all = _highest(np.hstack(tops), _RUNNER_UP_OF_ALL)[:, 0] if tops else 0
    for name, (best, runner_up, weight, mutual) in found.items():
        lead = _fisher(best) - _fisher(np.maximum(runner_up, of_all))
        yield name, Nearest(weight * lead, mutual)


def nearest_in_atlas(
    shares: csr_array, subjects: Texts, atlas: Atlas
) -> Iterator[tuple[str, Nearest]]:
    """For each cohort by species, where both have them, and by genus."""
    numbers = np.unique(subjects, return_inverse=True)[1]
    numbers = numbers if numbers.max() >= _MANY else np.arange(len(numbers))
    order = np.argsort(numbers, kind="stable")
    firsts, back = np.unique(numbers[order], return_index=True)[1], np.argsort(order)
    for of_species in (True, False):
        for name, each in _at_rank(shares[order], firsts, atlas, of_species):
            yield name, Nearest(each.lead[back], each.mutual[back])


def recognised(shares: csr_array, subjects: Texts, atlas: Atlas) -> dict[str, Bools]:
    """Each cohort that has some of these people, with the (n,) samples that seem to be theirs.

    One that pools several recruitments must show it in samples that a narrower cohort does not
    explain. Otherwise a cohort would be taken for all that it was once pooled with.
    """
    people = {name: each.entries[0].people for name, each in atlas.cohorts.items()}
    found: dict[str, Bools] = {}
    pairs = nearest_in_atlas(shares, subjects, atlas)
    for name, each in sorted(pairs, key=lambda pair: len(people[pair[0]])):
        narrower = [samples for other, samples in found.items() if people[other] < people[name]]
        if each._replace(mutual=each.mutual & ~np.any(narrower, axis=0)).decisive:
            found[name] = found.get(name, False) | each.likely
    return found
