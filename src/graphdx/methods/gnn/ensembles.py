"""Single networks, bagging and boosting, written once for every engine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor

from graphdx.core.arrays import Floats
from graphdx.core.link import Link
from graphdx.core.seeds import derive_seed
from graphdx.methods.gnn.network import Graph, Network, Weights, initial_weights
from graphdx.methods.gnn.randomness import bootstraps
from graphdx.methods.gnn.setup import Setup
from graphdx.methods.gnn.voting import AdaBoost, combine

# One member or several, on one graph: weights with G = 1 if they were kept, and (M, N) logits.
Members = tuple[Weights, Floats]
# Once this share of a stack has finished boosting, a smaller stack for the rest repays its making.
_IDLE_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Ensemble:
    method: str
    members: list[Members]
    importances: Floats  # (M,)
    link: Link

    @property
    def weights(self) -> Weights:
        parts = (weights for weights, _ in self.members)
        return [torch.cat(entry, dim=2) for entry in zip(*parts, strict=True)]

    def probability(self, members: int | None = None) -> Floats:
        """(N,) what the first `members` predict, as an ensemble of that size would."""
        logits = np.concatenate([logits for _, logits in self.members])
        return combine(logits[:members], self.importances[:members], self.method, self.link)


def _even(graph: Graph) -> Floats:
    return np.full(len(graph.labels), 1 / len(graph.labels))


class _Trainer:
    """Trains members on a stack of graphs. A member's number decides its random draws."""

    def __init__(
        self, setup: Setup, network: Network, keep_weights: bool, graphs: Sequence[Graph]
    ) -> None:
        self.network, self.graphs, self.keep_weights = network, graphs, keep_weights
        self.engine, self.device = setup.engine(network, graphs), setup.device

    def _seeds(self, purpose: str, numbers: range) -> list[list[int]]:
        return [[derive_seed(graph.seed, purpose, n) for n in numbers] for graph in self.graphs]

    def bootstraps(self, numbers: range, chances: Sequence[Floats]) -> Tensor:
        seeds = self._seeds("bootstrap", numbers)
        return bootstraps(torch.tensor(seeds, dtype=torch.int32, device=self.device), chances)

    def fit(self, numbers: range, counts: Tensor) -> list[Members]:
        features, seeds = self.graphs[0].features.shape[1], self._seeds("member", numbers)
        initial = initial_weights(self.network, features, seeds, self.device)
        weights = self.engine.fit(initial, counts)
        kept = [entry.cpu() for entry in weights if self.keep_weights]
        by_graph = enumerate(self.engine.logits(weights))
        return [([entry[g : g + 1] for entry in kept], logits) for g, logits in by_graph]


def _single(trainer: _Trainer) -> list[Ensemble]:
    sizes = np.array([len(graph.labels) for graph in trainer.graphs])
    counts = torch.from_numpy(np.arange(sizes.max()) < sizes[:, None, None])
    fitted = trainer.fit(range(1), counts.to(trainer.device, torch.float32))
    return [
        Ensemble("single", [member], np.ones(1), graph.link)
        for member, graph in zip(fitted, trainer.graphs, strict=True)
    ]


def _bag(trainer: _Trainer, members: int, together: int) -> list[Ensemble]:
    counts = trainer.bootstraps(range(members), [_even(graph) for graph in trainer.graphs])
    parts = [slice(first, first + together) for first in range(0, members, together)]
    stacks = [trainer.fit(range(members)[part], counts[:, part]) for part in parts]
    return [
        Ensemble("bagging", own, np.ones(members), graph.link)
        for graph, *own in zip(trainer.graphs, *stacks, strict=True)
    ]


def _boost(
    trainer_of: Callable[[Sequence[Graph]], _Trainer], graphs: Sequence[Graph], rounds: int
) -> list[Ensemble]:
    """Rounds follow one another, but graphs do not: each round trains a member on all at once."""
    runs = [AdaBoost(len(graph.labels), rounds, *graph.link.outputs) for graph in graphs]
    kept: list[list[Members]] = [[] for _ in graphs]
    attempt = 0
    while active := [number for number, run in enumerate(runs) if not run.finished]:
        trainer = trainer_of([graphs[number] for number in active])
        while sum(runs[number].finished for number in active) < _IDLE_SHARE * len(active):
            numbers = range(attempt, attempt + 1)
            counts = trainer.bootstraps(numbers, [runs[number].weights for number in active])
            for number, (weights, logits) in zip(active, trainer.fit(numbers, counts), strict=True):
                run, labels, link = runs[number], graphs[number].labels, graphs[number].link
                if not run.finished and run.judge(link.called(logits[0, : len(labels)]) != labels):
                    kept[number].append((weights, logits))
            attempt += 1
        del trainer
    return [
        Ensemble("boosting", members, np.array(run.importances), graph.link)
        for members, run, graph in zip(kept, runs, graphs, strict=True)
    ]


def train(
    setup: Setup,
    network: Network,
    graphs: Iterable[Graph],
    method: str,
    members: int = 1,
    keep_weights: bool = False,
) -> Iterator[Ensemble]:
    """An ensemble for each graph, in order. Graphs are taken only as there is room for them."""
    trainer_of = partial(_Trainer, setup, network, keep_weights)
    for stack, together in setup.stacks(network, graphs, members if method == "bagging" else 1):
        if method == "bagging":
            yield from _bag(trainer_of(stack), members, together)
        elif method == "boosting":
            yield from _boost(trainer_of, stack, members)
        else:
            yield from _single(trainer_of(stack))
