"""The one way in which every model is called: a block of problems in, a predictor for each out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import pandas as pd

from graphdx.methods.sample_graphs.split_graphs import SplitGraphs
from graphdx.models.predictions import Predictions
from graphdx.models.problem import Fitted, Predictor, Problem

if TYPE_CHECKING:
    from graphdx.models.public.score import PublicScore


@dataclass(frozen=True, eq=False)
class Block:
    """Splits that are fitted together, with what the model's spec says that it needs."""

    problems: Iterable[Problem]  # posed as they are taken, so it can be walked once
    graphs: SplitGraphs | None = None
    sweep: pd.DataFrame | None = None
    members: Mapping[str, Predictions] = field(default_factory=dict)
    public: "PublicScore | None" = None
    gpu: bool = False  # whether the job was given one
    interpreter: str = ""  # the Python of the model's own environment, if conda made one


@dataclass(frozen=True, eq=False)
class Benchmarked:
    """What the leak-free splits showed, for the refit on all samples."""

    block: Block  # all of the splits
    predictions: Predictions  # the model's own
    predictors: Mapping[str, Predictor] = field(default_factory=dict)  # its refitted members


class Model(ABC):
    """Either method raises `Declined` if the model does not apply."""

    device, precision = "cpu", "float64"

    @abstractmethod
    def fit(self, block: Block) -> Iterable[Fitted]:
        """One fit for each problem, in their order."""

    def refit(self, whole: Problem, benchmarked: Benchmarked) -> Fitted:
        """The fit on all samples that is saved."""
        (fitted,) = self.fit(Block([whole]))
        return fitted


@dataclass(frozen=True)
class SplitBySplit(Model):
    fit_one: Callable[[Problem], Fitted]

    def fit(self, block: Block) -> Iterable[Fitted]:
        return map(self.fit_one, block.problems)


def build(factory: str, parameters: Mapping[str, Any]) -> Model:
    """`factory` is "module:name", of a `Model` class or of a function that fits one problem."""
    named = resolve_name(factory)
    if isinstance(named, type):
        return named(**parameters)
    return SplitBySplit(partial(named, **parameters))
