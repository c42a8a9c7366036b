"""Whether the installed torch can use this GPU and its driver, and what to install if not."""

import ctypes
import re
import warnings

import torch

from graphdx.core.errors import InputError

# NVIDIA's oldest driver for each major release of CUDA.
_OLDEST_DRIVER = {12: "driver 525 or later", 13: "driver 580 or later"}
_KEEP = ", and then leave out `uv run`, which undoes that"
_INSTALL = "`uv pip install --reinstall-package torch torch --torch-backend {}`" + _KEEP
_REFUSAL = "A GPU was asked for, but {} Or set device to cpu. See docs/cluster.md#supported-gpus."

Capability = tuple[int, int]


def _driver_cuda() -> int:
    """The newest major release of CUDA that the driver runs; 0 without a driver."""
    version = ctypes.c_int()
    try:
        ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version))
    except OSError:
        return 0
    return version.value // 1000


def _target(architecture: str) -> tuple[str, Capability, str]:
    """sm_90a is ("sm", (9, 0), "a")."""
    kind, major, minor, suffix = re.findall(r"(\w+)_(\d+)(\d)([af]?)", architecture)[0]
    return kind, (int(major), int(minor)), suffix


def runs_on(architecture: str, gpu: Capability) -> bool:
    """A binary (sm_) runs on the later GPUs of its major version, and PTX (compute_) on all later
    ones. The suffix a ties either to one capability, and f to one major version."""
    kind, built, suffix = _target(architecture)
    if suffix == "a":
        return gpu == built
    return gpu >= built and (gpu[0] == built[0] or (kind == "compute" and not suffix))


def _why_none_is_found() -> str:
    if not torch.backends.cuda.is_built():
        return (
            f"torch {torch.__version__} is built for the CPU only. "
            f"Install a CUDA build: {_INSTALL.format('auto')}."
        )
    driver, needed = _driver_cuda(), int((torch.version.cuda or "0").partition(".")[0])
    oldest = _OLDEST_DRIVER.get(needed, "a current driver")
    if not driver:
        return f"there is no CUDA device here, or no NVIDIA driver. For a GPU, install {oldest}."
    if driver < needed:
        return (
            f"the NVIDIA driver runs CUDA {driver} at most, and torch {torch.__version__} is built "
            f"for CUDA {needed}. Install {oldest}, or a torch for this driver: "
            f"{_INSTALL.format('auto')}."
        )
    return "the driver offers no CUDA device. Check `nvidia-smi` and CUDA_VISIBLE_DEVICES."


def _why_it_has_no_kernels(device: torch.device) -> str | None:
    # An AMD build lists other names, and has no `version.cuda`.
    built = torch.cuda.get_arch_list() if torch.version.cuda else []
    gpu = torch.cuda.get_device_capability(device)
    if not built or any(runs_on(each, gpu) for each in built):
        return None
    if gpu > max(_target(each)[1] for each in built):
        remedy = f"Get a newer one: `uv pip install --upgrade torch --torch-backend auto`{_KEEP}."
    elif (5, 0) <= gpu < (10, 0):
        remedy = f"The build for CUDA 12.6 has them: {_INSTALL.format('cu126')}."
    else:
        remedy = "Use another GPU, or build torch for this one."
    return (
        f"torch {torch.__version__} has no kernels for the {torch.cuda.get_device_name(device)}, "
        f"of compute capability {gpu[0]}.{gpu[1]}, but only for {', '.join(built)}. {remedy}"
    )


def _why_unsupported(device: torch.device) -> str | None:
    if not torch.cuda.is_available():
        return _why_none_is_found()
    if (device.index or 0) >= (count := torch.cuda.device_count()):
        return f"there is no {device}: the GPUs here are numbered from 0 to {count - 1}."
    try:
        return _why_it_has_no_kernels(device)
    except RuntimeError as error:
        return _failed(error)


def _why_a_trial_fails(device: torch.device) -> str | None:
    """Only a kernel shows that the GPU is free, and that its driver takes this build's PTX."""
    try:
        torch.ones(1, device=device).item()
    except RuntimeError as error:
        return _failed(error)
    return None


def _failed(error: RuntimeError) -> str:
    cause = str(error).partition("\n")[0]
    return f"CUDA failed ({cause}). Check `nvidia-smi`, and update the driver."


def refusal() -> str | None:
    """Unless torch supports every visible GPU. Nothing runs on them, as they may be taken."""
    devices = (torch.device("cuda", number) for number in range(torch.cuda.device_count() or 1))
    return next((_REFUSAL.format(why) for each in devices if (why := _why_unsupported(each))), None)


def usable_device(name: str) -> torch.device:
    """The device of that name. `auto` is the GPU if torch can use it, else the CPU."""
    try:
        device = torch.device("cuda" if name == "auto" else name)
    except RuntimeError:
        raise InputError(f"Unknown device {name!r}: use cpu, cuda, cuda:N or auto.") from None
    if device.type != "cuda":
        return device
    if not (reason := _why_unsupported(device) or _why_a_trial_fails(device)):
        return device
    if name != "auto":
        raise InputError(_REFUSAL.format(reason))
    # Where there is no GPU at all, the CPU is what was meant.
    if torch.cuda.is_available() or _driver_cuda():
        warnings.warn(f"Training on the CPU, because {reason}", stacklevel=2)
    return torch.device("cpu")


if __name__ == "__main__":
    print(refusal() or "")
