"""One question of the verdict with its answer, and how a sentence quotes a number."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from graphdx.report.wording import interval, p_value

Tone = Literal["good", "warning", "plain"]


class Finding(NamedTuple):
    question: str
    answer: str  # a word or two
    tone: Tone
    text: str
    evidence: str = ""  # the name of an item


class Verdict(NamedTuple):
    title: str
    headline: str
    findings: list[Finding]


def quoted(row: Any, column: str = "auc", signed: bool = False) -> str:
    """A column of a table's row, with its interval."""
    mean, low, high = (getattr(row, column + end) for end in ("", "_low", "_high"))
    return interval(mean, low, high, 3 if signed else 2, signed)


def p_is(p: float) -> str:
    text = p_value(p)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def series(names: Sequence[str], most: int = 5, last: str = "and") -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most + 1 else names
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
