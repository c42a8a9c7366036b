"""What is declared about a model: plain data, so that planning a run imports no model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from graphdx.core.tasks import METRICS, Task

Need = Literal[
    "sample_graph",  # the block's MD-graphs
    "network",  # the `gnn` settings, each split's sweep, and a GPU if there is one
    "base_count",  # the ensemble sizes to choose from
    "feature_graph",  # a source, which may follow the model's name after a hyphen
    "members",  # the other models' predictions
    "public",  # the score of the public studies of the dataset's `disease`
    "covariates",  # the sample sheet's, for new samples too
    "environment",  # a Python environment of its own
]
# How a dataset that is `widened` has its test samples predicted.
FinalFit = Literal[
    "second",  # by a second fit, on the training and the validation samples
    "first",  # by the fit on the training samples, as in any other dataset
]
Tasks = tuple[Task, ...]
ALL_TASKS: Tasks = tuple(METRICS)


@dataclass(frozen=True)
class ModelSpec:
    title: str
    factory: str  # "module:name"; see `contract.build`
    parameters: Mapping[str, Any] = field(default_factory=dict)
    tasks: Tasks = ("binary",)
    needs: tuple[Need, ...] = ()
    final_fit: FinalFit = "second"
    widened_factory: str = ""  # there, in place of `factory`: one fit that serves as both
    # Its parameters that the saved model takes from the splits' choices there, as their median.
    settled: tuple[str, ...] = ()
    tuned_in_folds: bool = False  # by inner cross-validation; see `shortcuts.tuning_folds`
    not_saved: str = ""  # why it cannot be saved
    holds_profiles: bool = False  # whether training samples can be read back from its predictor
    stack_group: str = "other"  # whose share of the stack's prior it divides; "" for no member
    without_graph: tuple[str, ...] = ()  # its nearest relatives that are denied the graph

    @property
    def in_stack(self) -> bool:
        """The stack that is scored is the one that is saved, and that one may be shared."""
        return bool(self.stack_group) and not self.not_saved and not self.holds_profiles
