"""Which engine trains, on what device, in what precision, and how much at once."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from math import ceil
from typing import Any

import torch

from graphdx.core.errors import InputError
from graphdx.methods.gnn.gpu_support import usable_device
from graphdx.methods.gnn.network import Engine, Graph, Network
from graphdx.methods.gnn.stacked import StackedEngine

# On a CPU, the members should stay in the cache, and the whole stack near it. Fixed, so that
# results do not depend on the load.
_CPU_MEMBER_BYTES, _CPU_STACK_BYTES = 24 * 2**20, 72 * 2**20
# The rest of a GPU's free memory is left to the allocator and to temporaries.
_GPU_MEMORY_SHARE = 0.5
# A larger stack could have more edges than 32 bits can number.
_GPU_MOST_BYTES = 20 * 2**30


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@dataclass(frozen=True)
class Setup:
    engine_class: Callable[..., Engine] = StackedEngine
    device: torch.device = field(default_factory=lambda: torch.device("cpu"))
    dtype: torch.dtype = torch.float32
    # Fields of `Network`. One that begins with an architecture, as gcn_epochs, is for that alone.
    training: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def create(
        cls, engine: str = "stacked", device: str = "cpu", precision: str = "auto", **training: Any
    ) -> "Setup":
        where = usable_device(device)
        if precision not in ("auto", "float32", "bfloat16"):
            raise InputError(f"Unknown precision {precision!r}: use auto, float32 or bfloat16.")
        if engine == "stacked":
            halved = precision == "bfloat16" or (precision == "auto" and _has_bfloat16(where))
            return cls(StackedEngine, where, torch.bfloat16 if halved else torch.float32, training)
        if engine != "dgl":
            raise InputError(f"Unknown engine {engine!r}: use stacked or dgl.")
        if where.type != "cpu" or precision == "bfloat16":
            raise InputError("The dgl engine runs only on the CPU, in float32.")
        from graphdx.methods.gnn.dgl_engine import DGLEngine

        return cls(DGLEngine, where, torch.float32, training)

    @classmethod
    def for_job(cls, gnn: Mapping[str, Any], device: str, gpu: bool) -> "Setup":
        """From the config, for a job that was given a GPU or none."""
        if device == "auto":
            device = "cuda" if gpu else "cpu"
        setup = cls.create(device=device, **gnn)
        logging.getLogger(__name__).info(setup)
        return setup

    @property
    def device_name(self) -> str:
        return torch.cuda.get_device_name(self.device) if self.device.type == "cuda" else "cpu"

    @property
    def precision(self) -> str:
        return str(self.dtype).removeprefix("torch.")

    def __str__(self) -> str:
        return f"device: {self.device_name}, precision: {self.precision}"

    def network(self, architecture: str, layers: int, outputs: tuple[int, ...] = ()) -> Network:
        given = {
            each.name: self.training[key]
            for each in fields(Network)
            for key in (each.name, f"{architecture}_{each.name}")
            if key in self.training
        }
        return Network(architecture, layers, outputs=outputs, **given)

    def engine(self, network: Network, graphs: Sequence[Graph]) -> Engine:
        return self.engine_class(network, graphs, self.device, self.dtype)

    def _budgets(self) -> tuple[int, int]:
        """Bytes for a stack, and for its members."""
        if self.device.type != "cuda":
            return _CPU_STACK_BYTES, _CPU_MEMBER_BYTES
        cached = torch.cuda.memory_reserved(self.device)
        free = int(_GPU_MEMORY_SHARE * (torch.cuda.mem_get_info(self.device)[0] + cached))
        return (min(free, _GPU_MOST_BYTES),) * 2

    def stacks(
        self, network: Network, graphs: Iterable[Graph], members: int
    ) -> Iterator[tuple[list[Graph], int]]:
        """The graphs to train at once, each time with how many of the members on each."""
        waiting = iter(graphs)
        for first in waiting:
            stack, budgets = [first], self._budgets()
            room, together = stack_size(network, first, members, *budgets)
            while len(stack) < room and (graph := next(waiting, None)):
                stack.append(graph)
                if self.device.type == "cuda":
                    # A GPU's limit is hard, and a sweep's later graphs sample far more.
                    room = min(room, stack_size(network, graph, members, *budgets)[0])
            yield stack, together


def stack_size(
    network: Network, graph: Graph, members: int, budget: int, for_members: int
) -> tuple[int, int]:
    """How many graphs like this one, and how many of the members on each, to train at once."""
    nodes, features = graph.features.shape
    samples = network.architecture == "graphsage"
    sampled = samples * sum(graph.fanout(layer) + 1 for layer in range(network.layers))
    # Features with their transpose, the adjacency, and every epoch's draws with their transposes.
    per_graph = nodes * (10 * (features + graph.core) + 12 * network.epochs * sampled)
    # Weights with their gradients and Adam's moments, and the activations of one step.
    shapes = network.shapes(features)
    per_member = sum(24 * terms * out * inputs + 16 * nodes * out for terms, out, inputs in shapes)
    # However large the graph, its features are best read for several members at a time.
    room = max(min(budget - per_graph, for_members), per_graph // 4)
    together = ceil(members / ceil(members / max(1, room // per_member)))
    by_members = for_members // (together * per_member)
    return max(1, min(budget // (per_graph + together * per_member), by_members)), together
