"""Features that a new table lacks: could that be chance, and what does it do to the answers?"""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.arrays import Bools, Ints, Matrix
from graphdx.core.table import COUNTED
from graphdx.data.readers.names import abridged, listing
from graphdx.prediction.alignment import Aligned
from graphdx.prediction.faults import SAME_PIPELINE, Fault
from graphdx.prediction.summary import Occurrence

# In standard deviations of the model's answers for held-out samples.
MOST_EFFECT = 0.2
# Among many features, some go missing that had a chance of one in a thousand.
_BY_CHANCE = 7
# With fewer samples, a row of zeros is a measurement like any other.
_ROWS_OF_ZEROS_COUNT = 10


def surprise(seen: Occurrence, lacking: Bools, samples: float, any_class: bool = True) -> float:
    """Minus the log chance that so many samples all lack these features, beyond the usual.

    They may all be of one class, so by default a feature counts as in the class that has it least.
    """
    each = -samples * np.log1p(-(seen.least_prevalence if any_class else seen.prevalence))
    markers = each[seen.markers]
    of_markers = markers @ lacking[seen.markers] - markers @ np.exp(-markers)
    of_others = np.delete(np.maximum(each - _BY_CHANCE, 0) * lacking, seen.markers).sum()
    return float(of_markers + of_others)


def _restored(new: Aligned, rows: Ints, columns: Ints, seen: Occurrence) -> Matrix:
    """These samples, with the features drawn as they occurred in training."""
    rng, shape = np.random.default_rng(0), (len(rows), len(columns))
    values, kind = new.values[rows], new.summary.kind
    drawn = rng.normal(seen.level[columns], seen.scatter[columns], shape)
    if kind != "expression":
        drawn = np.exp(drawn) * (values.sum(axis=1)[:, None] if kind in COUNTED else 1)
    drawn *= rng.random(shape) < seen.prevalence[columns]
    places = np.arange(len(columns)), columns
    placing = csr_array((np.ones(len(columns)), places), shape=(len(columns), values.shape[1]))
    change = csr_array(drawn - values[:, columns]) @ placing
    return values + change


def overlap_faults(new: Aligned) -> Iterator[Fault]:
    if not new.absent.any():
        return
    summary, usual = new.summary, new.summary.mean_profile
    markers = summary.occurrence.markers if summary.occurrence else np.array([], int)
    lacks = _lacks(new, new.absent, markers)
    if summary.kind != "abundance":
        what = "feature" if summary.kind == "intensity" else "gene"
        if new.absent.mean() > 0.5 or (new.absent.any() and not summary.occurrence):
            yield Fault(f"{lacks} A {what} that was not measured cannot count as zero.")
    elif new.absent.all() or usual @ ~new.absent < summary.limits.least_covered * usual.sum():
        share = usual @ new.absent / (usual.sum() or 1)
        otus = " OTUs or sequences need their --taxonomy." * bool(new.absent.all())
        yield Fault(
            f"{lacks} Poor overlap: they make up {share:.0%} of its cohort. {SAME_PIPELINE}{otus}"
        )


def _lacks(new: Aligned, lacking: Bools, first: Ints, which: str = "") -> str:
    order = [*first[lacking[first]], *np.argsort(-np.abs(new.summary.mean_profile))]
    names = new.features[[each for each in dict.fromkeys(order) if lacking[each]]]
    return (
        f"The table lacks {lacking.sum():,} of the model's {len(lacking):,} features{which}: "
        f"{listing(map(abridged, names), 5)}."
    )


def absence_faults(
    new: Aligned, rows: Ints, samples: float, effect: Callable[[Matrix], float]
) -> Iterator[Fault]:
    """`samples` is how many independent ones the table has. `effect` gives how far the answers
    for `rows` move with other values."""
    summary, seen = new.summary, new.summary.occurrence
    yield from overlap_faults(new)
    if not seen:
        return
    lacking = new.absent.copy()
    if samples >= _ROWS_OF_ZEROS_COUNT:
        lacking |= (new.values != 0).sum(axis=0) == 0
    # Any table lacks some rare features, and the model is used to that.
    expected = (1 - seen.least_prevalence) ** samples < 0.05
    expected[seen.markers] = True
    lacking &= (seen.prevalence > 0) & (expected | (summary.kind != "abundance"))
    limit = summary.limits.most_surprise
    unmeasured = summary.kind != "abundance" and (lacking & new.absent).any()
    certain = unmeasured or surprise(seen, lacking, samples) > limit
    if not (certain or surprise(seen, lacking, samples, any_class=False) > limit):
        return
    moved = effect(_restored(new, rows, np.flatnonzero(lacking), seen))
    others_too = (new.absent & ~lacking).any()
    lacks = _lacks(new, lacking, seen.markers, ", rare ones aside" * bool(others_too))
    # Features that training would have found, had they gone by these names.
    renamed = (new.unknown_prevalence > 2 / samples + _BY_CHANCE / summary.subjects).any()
    if moved <= MOST_EFFECT:
        yield Fault(f"{lacks} That changes this model's answers little.", refuses=False)
    elif certain or renamed:
        yield Fault(
            f"{lacks} The model leans on them: without them its answers are off by {moved:.1f} "
            f"standard deviations. Were they renamed or filtered out? {SAME_PIPELINE}"
        )
    else:
        text = (
            "The model leans on them, so the answers hold only if these samples really lack them."
        )
        yield Fault(f"{lacks} {text}", refuses=False)
