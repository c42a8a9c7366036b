"""A public cohort as the two files that a user would have."""

from pathlib import Path

import numpy as np
import pandas as pd

from graphdx.core.errors import InputError
from graphdx.core.files import write_tsv
from graphdx.data.public.catalogue import cohorts
from graphdx.data.public.loading import load


def export(name: str, folder: Path) -> tuple[Path, Path]:
    """The table and the sample sheet, in which `diagnosis` is the disease's key or "control"."""
    paths = folder / "table.tsv", folder / "samples.tsv"
    if there := [path for path in paths if path.exists()]:
        raise InputError(f"{there[0]} exists already. Name another folder with --out.")
    cohort = load(name)
    lineages = cohort.annotations["lineage"]
    # Among lineages, a bare taxid would be taken for a row of metadata.
    ranked = np.strings.add(f"{cohorts()[name].rank[0]}__", cohort.features)
    taxa = np.where(lineages == "", ranked, lineages)
    table = pd.DataFrame(cohort.values.T, pd.Index(taxa, name="taxon"), cohort.samples)
    diagnosis = np.where(cohort.labels, cohorts()[name].disease, "control")
    sheet = {"sample_id": cohort.samples, "diagnosis": diagnosis}
    if len(set(cohort.subjects)) < len(cohort.samples):
        sheet["family"] = cohort.subjects
    write_tsv(table.reset_index(), paths[0])
    write_tsv(pd.DataFrame(sheet | cohort.sheet), paths[1])
    return paths
