"""Each public cohort as a user's, against an atlas from which it is taken out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.stats import rankdata

from graphdx.core.arrays import Bools
from graphdx.core.errors import Declined
from graphdx.core.preprocessing import profiles
from graphdx.data.public.catalogue import cohorts
from graphdx.data.public.loading import load
from graphdx.data.public.studies import atlas
from graphdx.evaluation.public.recognition import recognised
from graphdx.evaluation.public.shared_taxa import shared_taxa

SUBSET, COMMONEST, READS = 10, 60, 5000


def _only(shares: csr_array, taxa: Bools) -> csr_array:
    return shares @ diags_array(1.0 * taxa, format="csr")


def recognitions() -> Iterator[dict[str, Any]]:
    """Whole and in part. A cohort that repeats another should find it; one
    that is found outside its own `study` is false."""
    whole, entries, species = atlas(), cohorts(), atlas().vocabulary.is_species
    for name, study in whole.cohorts.items():
        entry = entries[name]
        # Li et al.'s cohorts from one BioProject have the very same profiles.
        others = {
            other: each
            for other, each in whole.cohorts.items()
            if not (entries[other].source == entry.source and entries[other].people & entry.people)
        }
        rest = replace(whole, cohorts=others)
        vars(rest)["prevalence"] = whole.prevalence
        genera, forms = _only(study.shares, ~species), {"whole": study.shares}
        if study.has_species:
            forms["by genus"] = genera
        prevalence = (study.shares > 0).mean(axis=0) * (species == study.has_species)
        forms[f"{COMMONEST} commonest taxa"] = _only(
            study.shares, rankdata(-prevalence) <= COMMONEST
        )
        if entry.repeats and entries[entry.repeats].source != entry.source:
            forms[f"{SUBSET} samples"] = study.shares[:SUBSET]
            forms[f"{SUBSET} samples by genus"] = genera[:SUBSET]
        for form, shares in forms.items():
            found = recognised(shares, study.subjects[: shares.shape[0]], rest)
            twin = entry.repeats if entry.repeats in others else ""
            yield {
                "cohort": name,
                "form": form,
                "twin": twin,
                "found": bool(twin) and any(entries[e].people & entry.people for e in found),
                "false": "; ".join(e for e in found if entries[e].study != entry.study),
            }


def own_recognitions() -> Iterator[dict[str, Any]]:
    """Each cohort, as READS reads a sample would show it, against the whole atlas."""
    whole, rng = atlas(), np.random.default_rng(0)
    for name, entry in cohorts().items():
        cohort = load(name)
        counts = rng.poisson(READS * profiles(cohort.values, "abundance"))
        try:
            shares = shared_taxa(cohort.with_main(values=1.0 * counts), whole).shares
        except Declined:
            shares = csr_array(whole.cohorts[name].shares.shape)
        found = recognised(shares, cohort.subjects, whole)
        false = "; ".join(each for each in found if cohorts()[each].study != entry.study)
        form = f"{READS} reads, itself in the atlas"
        yield {"cohort": name, "form": form, "twin": name, "found": name in found, "false": false}
