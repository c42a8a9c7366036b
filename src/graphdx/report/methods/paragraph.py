"""The sentences put together, for each cohort."""

from collections.abc import Mapping
from typing import Any

from graphdx.evaluation.diagnosis import Diagnosis
from graphdx.evaluation.plan import Plan
from graphdx.evaluation.public.conclusions import Conclusions
from graphdx.evaluation.results import Results
from graphdx.report.finding import series
from graphdx.report.methods import data, inference, training
from graphdx.report.public.sources import public_methods
from graphdx.report.wording import printable

_LIBRARIES = {"python": "Python", "numpy": "NumPy", "scipy": "SciPy", "scikit-learn": None}


def _software(diagnosis: Diagnosis, plan: Plan, origin: Mapping[str, Any], old: bool) -> str:
    specs = list(map(plan.model, diagnosis.ranking["model"]))
    libraries = dict(_LIBRARIES)
    if any("network" in spec.needs for spec in specs):
        libraries["torch"] = "PyTorch"
    if any("xgboost" in spec.factory for spec in specs):
        libraries["xgboost"] = "XGBoost"
    versions = origin["drawn_with"] if old else origin["drawn_with"] | origin["versions"]
    used = [
        f"{title or name} {versions[name]}" for name, title in libraries.items() if name in versions
    ]
    software = f"graphdx {versions['graphdx']} ({series(used, len(used))})"
    if old:
        return (
            f"Models were fitted with seed {origin['seed']} by an earlier release of graphdx, "
            f"which recorded no versions, and scored with {software}."
        )
    return f"All analyses used {software}, with seed {origin['seed']}."


def _paragraph(diagnosis: Diagnosis, plan: Plan, origin: Mapping[str, Any]) -> str:
    if not diagnosis.best:
        return " ".join([*data.samples(diagnosis.cohort), "No model has leak-free scores."])
    # Format 1 recorded no versions. It drew its splits independently, and fitted each model once.
    leader = f"{diagnosis.dataset} leak_free {diagnosis.best}"
    old = any(leader in each["results"] and not each["versions"] for each in origin["made_with"])
    sentences = [
        *data.samples(diagnosis.cohort),
        *training.splits(diagnosis, plan, old),
        *data.reading(plan.config["cohorts"].get(diagnosis.dataset, {})),
        *data.features(diagnosis.cohort, plan.config["features"]),
        *training.models(diagnosis, plan, old),
        *inference.scores(diagnosis),
        *(inference.checks(diagnosis) if diagnosis.dataset in plan.study("diagnostics") else ()),
        *(public_methods(Conclusions(diagnosis)) if diagnosis.dataset in plan.with_public else ()),
        _software(diagnosis, plan, origin, old),
    ]
    return " ".join(sentences)


def methods(results: Results, plan: Plan, origin: Mapping[str, Any]) -> list[tuple[str, str]]:
    """A title and a paragraph for each diagnosed dataset or, if there is none, for all."""
    return [
        (
            plan.title(name),
            _paragraph(Diagnosis(results, name, plan.models, origin["seed"]), plan, origin),
        )
        for name in plan.study("diagnostics") or plan.config["datasets"]
    ]


def methods_text(paragraphs: list[tuple[str, str]]) -> str:
    """Each paragraph is one line, so that it pastes as one."""
    parts = [part for each in paragraphs for part in each[len(paragraphs) == 1 :]]
    return "\n\n".join(map(printable, parts)) + "\n"
