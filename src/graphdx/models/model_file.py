"""A model's file: an .npz of plain arrays, one of which is a JSON header. No pickle."""

import json
from dataclasses import fields, is_dataclass
from importlib import import_module
from importlib.metadata import version
from typing import Any
from zipfile import BadZipFile

import numpy as np
from scipy.sparse import csr_array

from graphdx.core.errors import InputError
from graphdx.core.files import PathLike, atomic
from graphdx.models.format_1 import model_of_format_1

# Raised whenever an earlier release would misread a file.
FORMAT = 2

# All that a file can name. These keys and the classes' field names are part of the format;
# where a class lives is not.
_CLASSES = {
    "model": "graphdx.models.saved_model.SavedModel",
    "table_summary": "graphdx.prediction.summary.TableSummary",
    "limits": "graphdx.prediction.summary.Limits",
    "occurrence": "graphdx.prediction.summary.Occurrence",
    "numbering": "graphdx.prediction.summary.Numbering",
    "fingerprints": "graphdx.prediction.fingerprints.Fingerprints",
    "preprocessing": "graphdx.core.preprocessing.Preprocessing",
    "side_by_side": "graphdx.core.preprocessing.SideBySide",
    "link": "graphdx.core.link.Link",
    "linear": "graphdx.models.linear.Linear",
    "steps": "graphdx.models.step_logistic.Steps",
    "kernel_machine": "graphdx.models.baselines.KernelMachine",
    "perceptron": "graphdx.models.baselines.Perceptron",
    "forest": "graphdx.models.flat_forest.Forest",
    "clade_sums": "graphdx.models.clades.CladeSums",
    "with_clades": "graphdx.models.clades.WithClades",
    "boosted_trees": "graphdx.models.boosted_trees.BoostedTrees",
    "quadratic": "graphdx.models.discriminant.Quadratic",
    "parabolas": "graphdx.methods.gcda.rules.Parabolas",
    "graph": "graphdx.methods.gnn.predictor.GraphPredictor",
    "combined": "graphdx.models.combined.Combined",
    "covariates": "graphdx.models.covariates.Covariates",
    "ranks": "graphdx.models.covariates.Ranks",
    "levels": "graphdx.models.covariates.Levels",
    "stack": "graphdx.models.stack.Stack",
    "with_atlas": "graphdx.models.public.score.WithAtlas",
    "public_score": "graphdx.models.public.score.PublicScore",
    "rank_score": "graphdx.models.public.score.RankScore",
    "taxon_view": "graphdx.models.public.score.TaxonView",
    "soft_ranks": "graphdx.prediction.soft_ranks.SoftRanks",
}
_NAMES = {place: name for name, place in _CLASSES.items()}


def _encode(item: Any, arrays: dict[str, Any]) -> Any:
    """Describe `item` in JSON, moving its arrays to `arrays`."""
    if is_dataclass(item):
        parts = {each.name: _encode(getattr(item, each.name), arrays) for each in fields(item)}
        return {"class": _NAMES[f"{item.__module__}.{type(item).__name__}"], "fields": parts}
    if isinstance(item, csr_array):
        return {"sparse": _encode((item.data, item.indices, item.indptr, item.shape), arrays)}
    if isinstance(item, np.ndarray):
        key = f"array_{len(arrays)}"
        arrays[key] = item
        return {"array": key}
    if isinstance(item, tuple):
        return [_encode(each, arrays) for each in item]
    return item


def _decode(item: Any, arrays: Any, written_in: int) -> Any:
    if isinstance(item, list):
        return tuple(_decode(each, arrays, written_in) for each in item)
    if not isinstance(item, dict):
        return item
    if "array" in item:
        return arrays[item["array"]]
    if "sparse" in item:
        *parts, shape = _decode(item["sparse"], arrays, written_in)
        matrix = csr_array(tuple(parts), shape=shape)
        matrix.check_format()
        return matrix
    module, _, name = _CLASSES[item["class"]].rpartition(".")
    given = {field: _decode(each, arrays, written_in) for field, each in item["fields"].items()}
    if item["class"] == "model" and written_in == 1:
        return model_of_format_1(*given.values())
    return getattr(import_module(module), name)(**given)


def write_model_file(path: PathLike, model: Any = None, **header: Any) -> None:
    arrays: dict[str, Any] = {}
    stamp = {"format": FORMAT, "graphdx": version("graphdx"), "model": _encode(model, arrays)}
    text = json.dumps(stamp | header, default=lambda number: number.item())
    with atomic(path) as scratch:
        np.savez(scratch, allow_pickle=False, header=text.encode(), **arrays)


def read_model_file(path: PathLike) -> dict[str, Any]:
    """The header, with the objects that `model` describes."""
    try:
        with np.load(path, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].item())
            if header["format"] > FORMAT:
                raise InputError(
                    f"{path} is in model format {header['format']}, and this graphdx reads up to "
                    f"{FORMAT}. Upgrade graphdx to use it."
                )
            return header | {"model": _decode(header.get("model"), arrays, header["format"])}
    except InputError:
        raise
    except (OSError, EOFError, BadZipFile, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is missing, damaged or not a graphdx model.") from error
