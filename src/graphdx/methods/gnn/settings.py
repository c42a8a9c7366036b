"""The settings of a network that the sweeps choose."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """The defaults are Syama et al.'s choices for its IBD data."""

    architecture: str = "graphsage"
    distance: str = "cosine"
    perc_val: float = 10
    layers: int = 2
    first_fanout: int = 10
    second_fanout: int = 5

    @property
    def fanouts(self) -> tuple[int, int]:
        return self.first_fanout, self.second_fanout
