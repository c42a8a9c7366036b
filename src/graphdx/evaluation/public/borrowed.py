"""Which of an external cohort's samples a saved model knows from the public studies."""

from collections.abc import Collection, Iterable

import numpy as np

from graphdx.core.arrays import Bools, Texts
from graphdx.core.errors import InputError
from graphdx.core.table import Table
from graphdx.data.public.studies import atlas
from graphdx.evaluation.public.recognition import recognised
from graphdx.evaluation.public.shared_taxa import in_atlas_terms

# If so many match, the rest are taken to be those that changed too much to be found.
_NEARLY_ALL = 0.8


def borrowed_samples(
    tables: Iterable[Table], subjects: Texts, studies: Collection[str]
) -> dict[str, Bools]:
    """By public cohort: one of `studies`, or the same people through another pipeline."""
    try:
        public = atlas()
    except InputError as error:
        raise InputError(
            "The model learned from public studies, which are needed to rule out that this cohort "
            f"is one of them. Or validate another, with --model. {error}"
        ) from error
    entries = {name: each.entries[0] for name, each in public.cohorts.items()}
    used = [name for name in studies if name in entries]
    diseases = {entries[name].disease for name in used}
    same = {name for name in public.sharing_people(used) if entries[name].disease in diseases}
    found: dict[str, Bools] = {}
    for table in (each for each in tables if each.kind == "abundance"):
        for name, samples in recognised(in_atlas_terms(table, public)[1], subjects, public).items():
            if name in same:
                found[name] = found.get(name, False) | samples
    if found and np.any(list(found.values()), axis=0).mean() >= _NEARLY_ALL:
        return {name: np.ones_like(samples) for name, samples in found.items()}
    return found
