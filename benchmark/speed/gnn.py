"""The four ensembles beside their peers, on public cohorts and one core."""

import re
from collections.abc import Iterator
from importlib.util import find_spec

import torch

from graphdx.data.catalogue import catalogue
from graphdx.methods.gnn.settings import Settings
from graphdx.methods.gnn.setup import Setup
from speed.cohorts import public_cohort
from speed.contest import LIBRARIES, PLAIN, Contest
from speed.timing import Timing
from speed.workload import leak_free_splits, workloads

# Syama et al.'s two, and one of the size that most studies have.
COHORTS = ("ibd", "crc", "colorectal")
MEMBERS, SPLITS = 10, 4


def cases(matching: str = "") -> Iterator[Timing]:
    """`matching` is a regular expression, for rows such as "Bagging GCN, crc, float32, vmap"."""
    torch.set_num_threads(1)
    # DGL has no release for Python 3.12.
    installed = [peer for peer in PLAIN | LIBRARIES if peer != "DGL" or find_spec("dgl")]
    setups = dict.fromkeys(["float32", Setup.create().precision])
    for name in COHORTS:
        splits = None
        for title in workloads([], MEMBERS):
            for precision in setups:
                case = f"{title}, {name}"
                peers = [p for p in installed if re.search(matching, f"{case}, {precision}, {p}")]
                if not peers:
                    continue
                settings = Settings(**catalogue()[name].published_settings)
                splits = splits or leak_free_splits(public_cohort(name), settings, SPLITS)
                work, ours = workloads(splits, MEMBERS)[title], Setup.create(precision=precision)
                yield from Contest(peers).rows(case, work, ours)
