"""The AUCs that Li et al. published for their random forest, under the atlas's names."""

import pandas as pd

from graphdx.atlas.benchmark.plan import BETWEEN, WITHIN
from graphdx.data.download import fetch
from graphdx.data.public.catalogue import cohorts, pinned
from graphdx.data.public.taxa import read_r

_FILE = "li2023_AUC_all_rf.RData"


def published_aucs() -> pd.DataFrame:
    """Cohorts by protocols. Between studies, the mean over models of one other cohort each."""
    pin = pinned()[_FILE]
    aucs = read_r(fetch(_FILE, pin["url"], pin["sha256"]))["auc_all"]
    names = {(each.file, each.part): each.name for each in cohorts().values()}
    files = "li2023_" + aucs["disease"] + "_" + aucs["level"] + ".RData"
    # The rest are shotgun profiles summed to genera, which the atlas does not have.
    aucs["cohort"] = list(map(names.get, zip(files, aucs["TE"], strict=True)))
    aucs["protocol"] = aucs["method"].map({"self": WITHIN, "external": BETWEEN})
    return aucs.pivot_table("auc", "cohort", "protocol").astype(float)
