"""A small atlas with planted effects, under the names of real cohorts."""

from functools import cache
from itertools import product

import numpy as np

from graphdx.core.cohort import MAIN, Cohort
from graphdx.core.table import Table
from graphdx.core.target import Target
from graphdx.data.public.catalogue import cohorts
from graphdx.data.public.studies import Atlas

GENERA = [f"Bacter{a}{b}{c}us" for a, b, c in product("aeiouy", "bcdfghklmnpr", "al")]
SPECIES = np.array([f"{genus}_{epithet}" for genus in GENERA for epithet in ("albus", "niger")])
LINEAGES = np.array([f"k__Bacteria;g__{name.partition('_')[0]};s__{name}" for name in SPECIES])
# The first genera are the common ones.
LEVELS = np.where(np.arange(len(SPECIES)) < 40, 2.5, np.linspace(0.5, -1, len(SPECIES)))
MARKERS = {"crc": np.arange(40, 64, 2), "t2d": np.arange(70, 94, 2), "cd": np.arange(100, 124, 2)}
PUBLIC = [
    *("FengQ_2015", "YuJ_2015", "VogtmannE_2016", "GuptaA_2019"),
    *("QinJ_2012", "KarlssonFH_2013", "PRJEB15371_cd"),
]


def planted(seed, diseases=("crc",), samples=60, effect=0.6, noise=0.0):
    """The same seed gives the same people; `noise` is that of another pipeline."""
    rng, labels = np.random.default_rng(seed), np.arange(samples) % 2
    logs = LEVELS + rng.normal(size=(samples, len(SPECIES)))
    for disease in diseases:
        logs[:, MARKERS[disease]] += effect * labels[:, None]
    logs += noise * (rng.normal(size=logs.shape) + rng.normal(size=len(SPECIES)))
    values = np.where(logs > -1.5, np.exp(logs), 0)
    table = Table("abundance", values, SPECIES, {"lineage": LINEAGES})
    ids = np.array([f"s{seed}_{noise}_{row}" for row in range(samples)])
    return Cohort({MAIN: table}, ids, Target(labels), ids, about={"notes": []})


def public_cohort(name, noise=0.0):
    return planted(100 + PUBLIC.index(name), [cohorts()[name].disease], 80, noise=noise)


@cache
def planted_atlas():
    given = {cohorts()[name]: public_cohort(name) for name in PUBLIC}
    return Atlas.of(given | {cohorts()["PRJEB10878_crc"]: public_cohort("YuJ_2015", 0.3)})


def use_planted_atlas(patch):
    for module in ("consulting", "borrowed"):
        patch.setattr(f"graphdx.evaluation.public.{module}.atlas", planted_atlas)
