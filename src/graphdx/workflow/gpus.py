"""One job to a GPU. Snakemake counts GPUs, but does not say which one a job should use."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from graphdx.core.errors import InputError

_VISIBLE = "CUDA_VISIBLE_DEVICES"


def has_gpu(resources: Any) -> bool:
    """Whether a job was given a GPU, in either of Slurm's two ways."""
    return bool(resources.get("gpu")) or "gpu" in resources.get("gres", "")


def visible_gpus() -> list[str]:
    """The GPUs that this process may use, as CUDA_VISIBLE_DEVICES names them."""
    if _VISIBLE in os.environ:
        return os.environ[_VISIBLE].replace(",", " ").split()
    if not shutil.which("nvidia-smi"):
        return []
    query = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    listing = subprocess.run(query, capture_output=True, text=True)
    return [] if listing.returncode else listing.stdout.split()


def require_supported_gpus() -> None:
    """In a process of its own, which takes torch and CUDA with it when it ends."""
    asking = [sys.executable, "-P", "-m", "graphdx.methods.gnn.gpu_support"]
    if refusal := subprocess.run(asking, capture_output=True, text=True).stdout.strip():
        raise InputError(refusal)


def check_before_any_job(workflow: Any, device: str) -> None:
    """On a cluster, or in a job's own environment, only the job can tell, and it does."""
    ours = workflow.local_exec and not workflow.deployment_settings.deployment_method
    asked = (job.rule.resources.get("gpu") for job in workflow.dag.needrun_jobs())
    if ours and device != "cpu" and any(not each.is_evaluable() and each.value for each in asked):
        require_supported_gpus()


def claim_gpu() -> str | None:
    """Wait for a free GPU and hide the others. It is this process's until the process ends."""
    # Slurm may number each allocation's GPUs from 0, so an allocation has locks of its own.
    stem = f"graphdx-{os.getuid()}-{os.environ.get('SLURM_JOB_ID', 'local')}"
    locks = {
        gpu: os.open(Path(tempfile.gettempdir(), f"{stem}-{gpu}.lock"), os.O_CREAT, 0o600)
        for gpu in visible_gpus()
    }
    while locks:
        for gpu, lock in locks.items():
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                os.environ[_VISIBLE] = gpu
                return gpu
        time.sleep(0.2)
    return None
