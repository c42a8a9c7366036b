"""Comparing and listing the words that people type into tables."""

import re
import unicodedata
from collections.abc import Iterable

_MISSING = re.compile(
    r"|[-–—.?]+|#?n[/.]?a\.?|<na>|nan|null|n\.?d\.?|unk(nown)?|tbd|pending|missing.*"
    r"|not[ _](applicable|available|collected|provided|determined|known|recorded|reported)"
    r"|restricted access|unspecified|#[a-z/0]+[!?]"
)
# These match a `heading`.
SAMPLE_ID = re.compile(r"(bio)?samples?(id|ids|name|names|code|accession)?")
FEATURE_ID = re.compile(r"(otu|asv|feature|gene|probe|probeset|clade|taxon)s?(id|name|symbol)?")
LINEAGE = re.compile(r"taxonomy|taxon|(consensus)?lineage")
RANKS = ("domain", "kingdom", "phylum", "class", "order", "family", "genus", "species")


def tidy(cell: str) -> str:
    """An ID as typed, without the differences that nobody can see."""
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def folded(cell: str) -> str:
    """A category, whatever its letter case and spacing; a spreadsheet's 1.0 is 1."""
    text = tidy(unicodedata.normalize("NFKC", cell)).casefold().replace("’", "'")
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)


def heading(name: str) -> str:
    """A column's name as letters and digits: `#Sample ID` and `sample_id` are the same."""
    return re.sub(r"[\W_]+", "", name.casefold())


def is_id_heading(name: str) -> bool:
    plain = heading(name)
    return bool(plain == "id" or SAMPLE_ID.fullmatch(plain) or FEATURE_ID.fullmatch(plain))


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(folded(cell)))


def first_repeat(names: Iterable[str]) -> tuple[int, int] | None:
    """The two places of the first name that comes again."""
    first: dict[str, int] = {}
    for place, name in enumerate(names):
        if first.setdefault(name, place) != place:
            return first[name], place
    return None


def abridged(feature: str) -> str:
    """Lineages begin alike, and differ at the end."""
    return feature if len(feature) <= 60 else f"{feature[:12]}…{feature[-40:]}"


def listing(names: Iterable[str], most: int = 10) -> str:
    every = [str(name) for name in names]
    short = [name if len(name) < 200 else f"{name[:60]}…{name[-60:]}" for name in every[:most]]
    shown = ", ".join(map(repr, short))
    return shown if len(every) <= most else f"{shown} and {len(every) - most:,} more"
