"""A CUDA device for a machine without one. It checks where tensors are, and says nothing of speed.

Its tensors are on `cuda:0` as far as torch and graphdx can tell, so both take their CUDA branches.
The numbers behind them are computed on the CPU. An operation fails where CUDA's would.
"""

from collections import Counter
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode, return_and_correct_aliasing
from torch.utils._pytree import tree_leaves, tree_map_only

aten = torch.ops.aten
GPU = torch.device("cuda", 0)
_COPIES = {aten._to_copy, aten.copy_}
_TAKE_HOST_INDICES = {aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_}
_TAKE_HOST_SCALARS = {aten.fill_, aten.masked_fill_, aten.index_fill_}
_PRODUCTS = {aten.mm, aten.bmm, aten.addmm, aten.addmm_, aten.baddbmm, aten.baddbmm_, aten.mv}
# The host must read a result before it can go on.
_WAITING = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}


class OnGPU(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, numbers):
        layout = {"strides": numbers.stride(), "storage_offset": numbers.storage_offset()}
        tensor = cls._make_wrapper_subclass(
            cls, numbers.shape, dtype=numbers.dtype, device=GPU, **layout
        )
        tensor.numbers = numbers
        return tensor

    @classmethod
    def __torch_dispatch__(cls, operation, *_, **__):
        raise RuntimeError(f"{operation} was given a tensor that stayed on the GPU")

    def __repr__(self):
        return f"OnGPU({self.numbers})"

    def tolist(self):
        return self.cpu().tolist()


def _tensors(tree):
    return [each for each in tree_leaves(tree) if isinstance(each, torch.Tensor)]


def _strays(operation, args, kwargs):
    """The host's tensors that CUDA would refuse beside its own."""
    family = operation.overloadpacket
    if family in _COPIES:
        return []
    written = [args[0]] if family.__name__.endswith("_") else [kwargs.get("out")]
    if family in _TAKE_HOST_INDICES:
        args = args[:1] + args[2:]
    elementwise = torch.Tag.pointwise in operation.tags
    takes_scalars = elementwise or family in _TAKE_HOST_INDICES | _TAKE_HOST_SCALARS
    refused = [each for each in _tensors((args, kwargs)) if each.dim() or not takes_scalars]
    return [each for each in refused + _tensors(written) if each.is_cpu]


def _refusal(operation, args, kwargs):
    family = operation.overloadpacket
    if _strays(operation, args, kwargs):
        return "mixes devices"
    if kwargs.get("generator") is not None:
        return "mixes devices: its generator is the host's"
    if not torch._C._dispatch_has_computed_kernel_for_dispatch_key(operation.name(), "CUDA"):
        return "has no CUDA kernel"
    if family in _PRODUCTS and not args[0].is_floating_point():
        return "has no CUDA kernel for integers"
    if family is aten._fused_adam_:
        for state in zip(*args[:4], strict=True):
            if (
                len({(each.dtype, each.shape, each.numbers.squeeze().stride()) for each in state})
                > 1
            ):
                return "needs one layout for a weight, its gradient and its moments"
    return None


def _waits(operation, args, kwargs):
    if operation.overloadpacket in _TAKE_HOST_INDICES:
        return any(each.dtype == torch.bool for each in _tensors(args[1]))
    return bool(_WAITING & {*operation.tags}) and kwargs.get("output_size") is None


class _Driver(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.counts = Counter()

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        given, device = _tensors((args, kwargs)), kwargs.get("device")
        reads = any(each.is_cuda for each in given)
        if not reads and not (device and device.type == "cuda"):
            return operation(*args, **kwargs)
        if refusal := _refusal(operation, args, kwargs):
            raise RuntimeError(f"{operation} {refusal}")
        leaves = (
            device.type == "cpu" if device else operation is aten.copy_.default and args[0].is_cpu
        )
        self.counts["downloads"] += leaves
        self.counts["uploads"] += not leaves and any(each.is_cpu and each.dim() for each in given)
        self.counts["waits"] += _waits(operation, args, kwargs)
        self.counts["kernels"] += not operation.is_view

        plain, options = tree_map_only(OnGPU, lambda each: each.numbers, (args, kwargs))
        result = operation(*plain, **options | ({"device": torch.device("cpu")} if device else {}))
        owners = {id(each.numbers): each for each in given if each.is_cuda}
        if torch.Tag.inplace_view in operation.tags:
            return return_and_correct_aliasing(operation, args, kwargs, args[0])
        if leaves:
            return result
        return tree_map_only(
            torch.Tensor,
            lambda each: owners[id(each)] if id(each) in owners else OnGPU(each),
            result,
        )


@contextmanager
def pretend_gpu(memory=2**33):
    """Yields counts of `kernels`, `uploads`, `downloads`, and `waits` for a result."""
    if torch.cuda.is_available() or not torch.backends.cuda.is_built():
        pytest.skip("a GPU can be pretended only by a CUDA build of torch that has none")
    answers = {
        "_lazy_init": None,
        "synchronize": None,
        "is_available": True,
        "device_count": 1,
        "current_device": 0,
        "is_current_stream_capturing": False,
        "get_device_properties": SimpleNamespace(name="Pretend GPU", major=9, minor=0),
        "mem_get_info": (memory, memory),
        "memory_reserved": 0,
    }
    # As torch's own FakeTensorMode does: no driver is called, and lists are read on the host.
    torch._C._ensureCUDADeviceGuardSet()
    torch._C._set_only_lift_cpu_tensors(True)
    try:
        with (
            pytest.MonkeyPatch.context() as patch,
            torch.autograd.set_multithreading_enabled(False),
        ):
            for name, answer in answers.items():
                patch.setattr(torch.cuda, name, lambda *_, answer=answer, **__: answer)
            with _Driver() as driver:
                yield driver.counts
    finally:
        torch._C._set_only_lift_cpu_tensors(False)
