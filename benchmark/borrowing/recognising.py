"""Each public cohort as a user's, against an atlas from which it is taken out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from scipy.sparse import csr_array

from graphdx.data.public.catalogue import cohorts
from graphdx.data.public.studies import atlas
from graphdx.evaluation.public.recognition import recognised

SUBSET = 10


def recognitions() -> Iterator[dict[str, Any]]:
    """Whole, by genus alone, and a few samples. A cohort that repeats another should find it; one
    that is found outside its own `study` is false."""
    whole, entries = atlas(), cohorts()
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
        genera = csr_array(study.shares * ~whole.vocabulary.is_species)
        genera.eliminate_zeros()
        forms = {"whole": study.shares}
        if study.has_species:
            forms["by genus"] = genera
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
