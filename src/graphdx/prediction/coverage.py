"""How much of a model's features a new table has: by number, by abundance and by importance."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from graphdx.core.arrays import Bools, Floats
from graphdx.data.readers.names import abridged, listing
from graphdx.prediction.alignment import Aligned

_DRAWS = 100


@dataclass(frozen=True)
class Coverage:
    """Shares run from 0 to 1, and are None where they have no meaning or cannot be told."""

    table: str
    features: int  # the model's
    matched: dict[str, int]  # by the way in which they were: see `Matching.how`
    summed_to: str  # the rank, if the new table had to be summed
    of_new_abundance: float | None  # the share of the new samples that is in matched features
    of_training_abundance: float | None
    of_importance: float | None
    lacking: list[str]  # the most abundant first

    @property
    def text(self) -> str:
        found = sum(self.matched.values())
        ways = [f"{count:,} by {way}" for way, count in self.matched.items() if way != "name"]
        summed = f"Summed to the {self.summed_to}, the" if self.summed_to else "The"
        text = f"{summed} table has {found:,} of the model's {self.features:,} features"
        text += f" ({', '.join(ways)})." if ways else "."
        shares = {
            "of its own abundance": self.of_new_abundance,
            "of the training samples'": self.of_training_abundance,
            "of the model's importance": self.of_importance,
        }
        known = [f"{share:.0%} {what}" for what, share in shares.items() if share is not None]
        if known and min(share for share in shares.values() if share is not None) < 0.995:
            text += f" They hold {', '.join(known)}."
        return text + f" It lacks {listing(map(abridged, self.lacking), 3)}." * bool(self.lacking)


def _importance(new: Aligned, answer: Callable[[Floats], Floats]) -> float | None:
    """The share of the answers' variance that comes from the matched features.

    Samples are drawn as each feature occurred in training, so this holds for any kind of model.
    """
    seen, is_logged = new.summary.occurrence, new.summary.kind != "expression"
    if not new.absent.any() or new.absent.all() or not seen:
        return 1.0 if not new.absent.any() else 0.0 if new.absent.all() else None
    rng, shape = np.random.default_rng(0), (_DRAWS, len(new.absent))
    drawn = rng.normal(seen.level, seen.scatter, shape)
    drawn = (np.exp(drawn) if is_logged else drawn) * (rng.random(shape) < seen.prevalence)
    usual = answer(drawn)

    def variance(columns: Bools) -> float:
        other = np.where(columns, np.roll(drawn, 1, axis=0), drawn)
        return float(np.square(answer(other) - usual).mean())

    matched, lacking = variance(~new.absent), variance(new.absent)
    return matched / (matched + lacking) if matched + lacking else None


def coverage(new: Aligned, answer: Callable[[Floats], Floats]) -> Coverage:
    """`answer` is the model's, for samples in this table's columns."""
    usual, is_abundance = new.summary.mean_profile, new.summary.kind == "abundance"
    order = np.argsort(-np.abs(usual), kind="stable")
    return Coverage(
        new.summary.name,
        len(new.features),
        dict(Counter(new.how[~new.absent].tolist())),
        new.summed_to,
        float(new.known[~new.empty].mean()) if is_abundance and not new.empty.all() else None,
        float(usual @ ~new.absent / usual.sum()) if is_abundance and usual.any() else None,
        _importance(new, answer),
        new.features[order[new.absent[order]]].tolist(),
    )
