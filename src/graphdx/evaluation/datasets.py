"""The datasets that a config may name, and whether its studies can use those that it does."""

from collections.abc import Mapping
from typing import Any

from graphdx.core.config import Config
from graphdx.core.errors import InputError
from graphdx.data.catalogue import Dataset, catalogue, has_studies, listed
from graphdx.data.public.catalogue import cohorts, find_cohorts, find_disease
from graphdx.models.registry import table_models

_NOT_FOR_READING = ("validation", "disease", "leave_out", "skipped_controls")
_LEAK_FREE_STUDIES = ("leak_audit", "diagnostics", "saved_models")
_OF_GRAPH = ("gcda", "gcda-empty")


def controls_left_out(entry: Mapping[str, Any]) -> dict[str, str]:
    """Those of an own cohort that cannot apply, and so get no job, with the reasons."""
    unfit = _OF_GRAPH if entry.get("graph") and entry.get("continuous") else ()
    reason = "gCDA is for classes, so the graph cannot be tested on a continuous outcome."
    return {**entry.get("skipped_controls", {}), **dict.fromkeys(unfit, reason)}


def _own_dataset(name: str, entry: Mapping[str, Any]) -> Dataset:
    controls = ["depth", *["site"] * bool(entry.get("site")), *["cohort"] * has_studies(entry)]
    if entry.get("covariates"):
        controls += ["covariates", "covariates_forest", "combined"]
    if entry.get("graph"):
        controls += _OF_GRAPH
    if entry.get("also"):
        alone, without, together = table_models(1 + len(entry["also"]))
        controls += [*alone, *without, together]
    return Dataset(
        title=name,
        reader="data.readers.own_cohort:read_cohort",
        options={key: value for key, value in entry.items() if key not in _NOT_FOR_READING},
        repeated_subjects=True,
        in_rounds=True,
        widened=True,
        controls=tuple(each for each in controls if each not in controls_left_out(entry)),
    )


def public_question(entry: Mapping[str, Any]) -> dict[str, Any]:
    """An entry's `disease` and `leave_out` as the catalogue names them; empty without a disease."""
    if entry.get("disease") is None:
        if entry.get("leave_out"):
            raise InputError("--leave-out names public studies, and so needs --disease.")
        return {}
    texts = ",".join(listed(entry.get("leave_out"))).split(",")
    named = {name for text in filter(str.strip, texts) for name in find_cohorts(text)}
    return {"disease": find_disease(str(entry["disease"])).key, "leave_out": sorted(named)}


def public_dataset(name: str) -> Dataset:
    """A cohort of the atlas, split as a user's is."""
    return Dataset(
        title=name,
        reader="data.public.loading:read_dataset",
        options={"name": name},
        files=cohorts()[name].files,
        citation=cohorts()[name].citation,
        repeated_subjects=True,
        in_rounds=True,
        widened=True,
    )


def known_datasets(config: Config) -> dict[str, Dataset]:
    """The catalogue, the user's own cohorts, and those of the atlas that the config names."""
    known = dict(catalogue())
    for name, entry in config["cohorts"].items():
        if name in known:
            raise InputError(f"The cohort name {name!r} is taken by a built-in dataset.")
        if config["specificity"] and (entry.get("classes") or entry.get("continuous")):
            raise InputError(
                "A specificity can be set only for cases against controls. Leave it out, or "
                "name the cases with --case."
            )
        known[name] = _own_dataset(name, entry)
    named = [*config["datasets"], *(n for study in config["studies"].values() for n in study)]
    for name in named:
        if name not in known and name in cohorts():
            known[name] = public_dataset(name)
        if name not in known:
            raise InputError(
                f"Unknown dataset {name!r}. Choose from: {', '.join(known)}, or a cohort that "
                "`graphdx atlas` lists."
            )
    for study in ("diagnostics", "saved_models"):
        for name in config["studies"][study]:
            if known[name].redrawn:
                raise InputError(
                    f"studies.{study} needs one cohort, and {name!r} simulates a new one for "
                    "each split. Take it off that list, or use demo_expression."
                )
    for study in _LEAK_FREE_STUDIES:
        for name in set(config["studies"][study]) & set(config["datasets"]):
            if "leak_free" not in known[name].protocols:
                raise InputError(
                    f"{name} cannot be tested leak-free, since its generator saw every label. "
                    f"Take it out of studies.{study}."
                )
    return known
