"""A public cohort from its source's files: curatedMetagenomicData's table, or Li et al.'s."""

import bz2
from collections.abc import Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from graphdx.core.arrays import Column
from graphdx.core.cohort import MAIN, Cohort
from graphdx.core.table import Table
from graphdx.core.target import Target
from graphdx.data.public.catalogue import TAXA, PublicCohort
from graphdx.data.public.taxa import Named, names_of_taxids, read_r, taxonomy

Files = Mapping[str, Path]

# The sheet's columns, under each source's names for them.
_CMD_SHEET = {"age": "age", "BMI": "bmi", "gender": "sex", "country": "country"}
_LI_SHEET = {"host_age": "age", "BMI": "bmi", "sex": "sex", "country": "country"}
_NUMBERS = ("age", "bmi")


def _table(values: Any, taxa: Sequence[Named]) -> Table:
    """Taxids that NCBI has since merged are summed. A taxon that no sample has is left out."""
    summed = pd.DataFrame(values.T).groupby([each.name for each in taxa], sort=True).sum()
    summed = summed[summed.any(axis=1)]
    lineages = np.array(list(map(dict(taxa).get, summed.index)))
    return Table(
        "abundance",
        np.ascontiguousarray(summed.T, dtype=float),
        summed.index.to_numpy(str),
        annotations={"lineage": lineages},
    )


def _sheet(metadata: pd.DataFrame, columns: Mapping[str, str]) -> dict[str, Column]:
    return {
        name: pd.to_numeric(metadata[column], errors="coerce").to_numpy(float, na_value=np.nan)
        if name in _NUMBERS
        else metadata[column].astype("string").fillna("").to_numpy(str)
        for column, name in columns.items()
        if metadata[column].notna().any()
    }


@lru_cache(1)
def _cmd_file(path: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Species, then metadata, with samples in rows. Apart, so that numbers are read as such."""
    header, *lines = bz2.decompress(path.read_bytes()).splitlines(keepends=True)

    def rows(of_species: bool, **options: Any) -> pd.DataFrame:
        chosen = (line for line in lines if line.startswith(b"s__") == of_species)
        return pd.read_table(BytesIO(b"".join([header, *chosen])), index_col=0, **options).T

    return rows(True), rows(False, dtype=object)


def _read_cmd(entry: PublicCohort, files: Files) -> Cohort:
    species, metadata = _cmd_file(files[entry.file])
    study, _, condition = entry.part.partition(":")
    kept = metadata["study_name"] == study
    if condition:
        kept &= metadata["study_condition"].isin([condition, "control"])
    species, metadata = species[kept], metadata[kept]
    taxa = [taxonomy(files[TAXA]).species(name.removeprefix("s__")) for name in species.columns]
    labels = metadata["study_condition"]
    labels = labels.mask(labels == "IBD", metadata["disease_subtype"])
    return Cohort(
        {MAIN: _table(species.to_numpy(), taxa)},
        metadata.index.to_numpy(str),
        Target((labels != "control").to_numpy(int), original=labels.to_numpy(str)),
        # Twins resemble each other, so a split keeps them together.
        metadata["family"].fillna(metadata["subject_id"]).to_numpy(str),
        sheet=_sheet(metadata, _CMD_SHEET),
    )


@lru_cache(1)
def _li_file(path: Path) -> dict[str, Any]:
    return read_r(path)["my_data0"]


def _read_li(entry: PublicCohort, files: Files) -> Cohort:
    projects = _li_file(files[entry.file])
    profiles = projects["feat_list"][entry.part].to_pandas()
    metadata = projects["meta_list"][entry.part].loc[profiles.index]
    names = names_of_taxids(files[f"taxid_{entry.rank}_names.csv"])
    taxids = (str(column).removeprefix("ncbi_") for column in profiles.columns)
    taxa = [taxonomy(files[TAXA]).of_taxid(t, names.get(t, ""), entry.rank) for t in taxids]
    samples = profiles.index.to_numpy(str)
    return Cohort(
        {MAIN: _table(profiles.to_numpy(), taxa)},
        samples,
        Target((metadata["Group"] == "Case").to_numpy(int)),
        samples,
        sheet=_sheet(metadata, _LI_SHEET),
    )


def parse(entry: PublicCohort, files: Files) -> Cohort:
    return {"cmd3": _read_cmd, "li2023": _read_li}[entry.source](entry, files)
