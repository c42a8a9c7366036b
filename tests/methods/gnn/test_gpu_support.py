import re

import numpy as np
import pytest
import torch

from graphdx import BaggingGCN
from graphdx.cli.main import main
from graphdx.core.errors import InputError
from graphdx.methods.gnn import gpu_support
from graphdx.methods.gnn.gpu_support import refusal, runs_on, usable_device
from graphdx.methods.gnn.setup import Setup

CUDA_13 = ["sm_75", "sm_80", "sm_86", "sm_90", "sm_100", "sm_120"]
X, Y = np.random.default_rng(0).normal(size=(20, 4)), np.arange(20) % 2
# The parts of a machine that differ from one that works, and what the message must say.
UNSUPPORTED = {
    "CPU build": ({"cuda": None, "driver": 12}, "CPU only.*--torch-backend auto"),
    "old driver": (
        {"driver": 12},
        "CUDA 12 at most.*CUDA 13. Install driver 580 or later, .*--torch-backend auto",
    ),
    "V100": ({"capability": (7, 0)}, r"capability 7\.0.*sm_75.*--torch-backend cu126"),
    "K80": ({"capability": (3, 7)}, r"capability 3\.7.*another GPU"),
    "future GPU": ({"capability": (13, 0)}, r"capability 13\.0.*--upgrade torch"),
    "hidden GPU": ({"gpus": 0}, "CUDA_VISIBLE_DEVICES"),
    "busy GPU": ({"error": "CUDA error: device is busy\nSearch for"}, r"is busy\).*nvidia-smi"),
}


@pytest.fixture
def machine(monkeypatch):
    def build(cuda="13.0", driver=13, gpus=1, capability=(8, 9), error=None):
        def ones(*shape, device):
            if error:
                raise RuntimeError(error)
            return torch.zeros(shape)

        works = bool(cuda and driver >= 13 and gpus)
        monkeypatch.setattr(gpu_support, "_driver_cuda", lambda: driver)
        monkeypatch.setattr(torch.version, "cuda", cuda)
        monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: bool(cuda))
        monkeypatch.setattr(torch.cuda, "is_available", lambda: works)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
        monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: CUDA_13)
        monkeypatch.setattr(torch.cuda, "get_device_name", lambda _: "Model X")
        monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: capability)
        if works:
            monkeypatch.setattr(torch, "ones", ones)

    return build


@pytest.mark.parametrize(
    ("architecture", "runs", "does_not"),
    [
        ("sm_86", [(8, 6), (8, 9)], [(8, 0), (9, 0), (7, 5)]),
        ("compute_86", [(8, 6), (9, 0), (12, 0)], [(8, 0), (7, 5)]),
        ("sm_100a", [(10, 0)], [(10, 3), (12, 0)]),
        ("compute_90a", [(9, 0)], [(10, 0)]),
        ("compute_100f", [(10, 0), (10, 3)], [(9, 0), (12, 0)]),
    ],
)
def test_nvidias_rules_of_compatibility(architecture, runs, does_not):
    assert [gpu for gpu in runs + does_not if runs_on(architecture, gpu)] == runs


@pytest.mark.parametrize(("parts", "message"), UNSUPPORTED.values(), ids=UNSUPPORTED)
def test_an_unsupported_machine_is_told_what_to_install(machine, parts, message):
    machine(**parts)
    for asking in (
        lambda: Setup.for_job({}, "auto", gpu=True),
        lambda: Setup.for_job({}, "cuda", gpu=False),
        lambda: BaggingGCN(device="cuda").fit(X, Y),
    ):
        with pytest.raises(InputError, match=message):
            asking()
    with pytest.warns(UserWarning, match=f"Training on the CPU, because .*{message}"):
        assert usable_device("auto").type == "cpu"
    assert refusal() is None if "error" in parts else re.search(message, refusal())


def test_a_supported_gpu_is_taken(machine):
    machine()
    assert usable_device("auto") == usable_device("cuda") == torch.device("cuda")
    with pytest.raises(InputError, match="no cuda:1"):
        usable_device("cuda:1")


@pytest.mark.filterwarnings("error:Training on the CPU")
def test_without_a_gpu_auto_is_quietly_the_cpu_and_cuda_an_error(machine):
    machine(driver=0)
    auto, cpu = (BaggingGCN(1, device=each, random_state=0).fit(X, Y) for each in ("auto", "cpu"))
    assert np.array_equal(auto.predict_proba(X), cpu.predict_proba(X))
    with pytest.raises(InputError, match=r"no CUDA device.*driver 580"):
        usable_device("cuda")


def test_an_unknown_device_is_named():
    with pytest.raises(InputError, match="Unknown device 'gpu'"):
        usable_device("gpu")


def test_the_command_refuses_before_it_makes_anything(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert main(["run", "--device", "cuda", "--out", str(tmp_path / "run")]) == 2
    assert "A GPU was asked for" in capsys.readouterr().err and not any(tmp_path.iterdir())
