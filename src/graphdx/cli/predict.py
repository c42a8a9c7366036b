"""`graphdx predict`: a run's saved model on new samples."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import diags_array

from graphdx.cli.cohort_options import further_tables
from graphdx.core.errors import InputError
from graphdx.core.spreadsheet import spreadsheet_safe
from graphdx.core.table import Table
from graphdx.data.readers.known import Known
from graphdx.data.readers.matrix import Table as Read
from graphdx.data.readers.matrix import stored
from graphdx.data.readers.names import listing
from graphdx.data.readers.sheet import read_sheet
from graphdx.data.readers.table import read_table
from graphdx.models.answer_table import answer_columns, explanation_columns
from graphdx.models.new_covariates import Encoded, from_sheet
from graphdx.models.saved_model import SavedModel
from graphdx.workflow.finished_run import chosen_model

_TRAINED_ON = "The model was trained on this sample, so its answer is no test."


def _files(options: Namespace, model: SavedModel) -> list[str]:
    model.require_further_tables(given := further_tables(options.also or []))
    return [options.table, *(given[each.name]["table"] for each in model.tables[1:])]


def _read(
    files: list[str], model: SavedModel, taxonomy: str | None
) -> tuple[Read, dict[str, Table], dict[int, str]]:
    """The first table as read, every table in its order, and why one lacks some rows."""
    samples = np.array([], str)
    tables: dict[str, Table] = {}
    lacking: dict[int, str] = {}
    for file, (summary, features) in zip(files, model.table_features(), strict=True):
        known = Known(samples=set(samples.tolist()), features=set(features.tolist()))
        read = read_table(file, known, summary.kind, taxonomy=None if tables else taxonomy)
        table = stored(read)
        if tables:
            rows = pd.Index(read.samples).get_indexer(samples)
            if (rows < 0).all():
                raise InputError(f"{file} has none of the samples {listing(samples, 3)}.")
            table = replace(
                table, values=diags_array(1.0 * (rows >= 0), format="csr") @ table.values[rows]
            )
            lacking |= dict.fromkeys(
                np.flatnonzero(rows < 0).tolist(), f"It is not in table {summary.name!r}."
            )
        else:
            first, samples = read, np.asarray(read.samples)
        tables[summary.name] = table
        lacking |= {row: read.flaws[name] for row, name in enumerate(samples) if name in read.flaws}
    return first, tables, lacking


def _covariates(sheet: str | None, model: SavedModel, first: Read) -> Encoded | None:
    if not sheet:
        return None
    if not model.covariates:
        raise InputError("This model takes no covariates. Give --model combined, or no --samples.")
    return from_sheet(model.covariates, read_sheet(Path(sheet), model.covariates.names[0]), first)


def _meaning(model: SavedModel) -> str:
    if model.task == "binary":
        return f"a prediction of 1 is a case: a probability above {float(model.threshold):.6g}."
    if model.task == "multiclass":
        return "the prediction is the class that most exceeds its own threshold."
    return "the prediction is in the outcome's own unit."


def command(options: Namespace) -> int:
    name, model, doubt, _ = chosen_model(options.results, options.dataset, options.model)
    first, tables, lacking = _read(_files(options, model), model, options.taxonomy)
    samples, sheet = first.samples, _covariates(options.samples, model, first)
    answers = model.answers(tables, options.force, sheet.design if sheet else None)
    if sheet:
        answers.predicted[~sheet.listed] = np.nan
        answers.cautions.extend(sheet.cautions)
        answers.withheld[:] = map(" ".join, zip(answers.withheld, sheet.notes, strict=True))
        lacking |= dict.fromkeys(
            np.flatnonzero(~sheet.listed).tolist(), "It is not in the sample sheet."
        )
    table = answer_columns(model, answers.predicted)
    withheld = table["prediction"].isna().to_numpy()
    notes = [
        lacking.get(row)
        or " ".join(
            filter(None, [why.strip(), _TRAINED_ON * bool(own), doubt * (not withheld[row])])
        )
        for row, (why, own) in enumerate(zip(answers.withheld, answers.trained_on, strict=True))
    ]
    table.insert(0, "sample_id", samples)
    table.insert(3, "note", notes)
    if options.explain or options.top:
        explained = explanation_columns(model, answers, options.top)
        table = pd.concat([table, explained], axis=1)
    said = [
        f"Model {name}; {_meaning(model)}",
        *(f"{each.table}: " * (len(tables) > 1) + each.text for each in answers.coverage),
        *answers.cautions,
        doubt,
    ]
    if used := model.public_studies:
        said.append(
            f"It also learned from {listing(used, len(used))}: its answers for their participants "
            "are no test. `graphdx validate` leaves those out."
        )
    if own := answers.trained_on.sum():
        said.append(f"{own:,} of {len(samples):,} samples are the model's own training samples.")
    if withheld.any():
        said.append(f"{withheld.sum():,} of {len(samples):,} samples have no answer; see `note`.")
    print(*filter(None, said), sep="\n", file=sys.stderr)
    spreadsheet_safe(table).to_csv(sys.stdout, sep="\t", index=False, float_format="%.6f")
    return 0
