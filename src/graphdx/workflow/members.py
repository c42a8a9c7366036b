"""The stored predictions of a stack's members, and the public score that it may borrow."""

from collections.abc import Sequence
from typing import Any

from graphdx.models.model_file import read_model_file
from graphdx.models.predictions import Predictions


def load_members(names: Sequence[str], paths: Sequence[str]) -> dict[str, Predictions]:
    """`paths` has all blocks of the first member, then those of the second, and so on."""
    blocks = len(paths) // max(len(names), 1)
    return {
        name: Predictions.load(*paths[place * blocks : (place + 1) * blocks])
        for place, name in enumerate(names)
    }


def load_public(paths: Sequence[str] | None) -> Any:
    return read_model_file(paths[0])["model"] if paths else None
