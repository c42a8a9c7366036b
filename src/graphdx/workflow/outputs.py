"""The files that a run makes for its user. The rules declare them; `graphdx run` copies them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from graphdx.atlas.benchmark import plan as atlas
from graphdx.core import layout
from graphdx.core.files import read_json
from graphdx.evaluation.plan import Plan
from graphdx.papers.guillemot2011 import contents as guillemot
from graphdx.papers.syama2023 import contents as syama
from graphdx.report.cohort import contents as cohort


class Section(NamedTuple):
    """A part of the report, which one job draws. A figure comes with the table behind it."""

    name: str
    title: str
    figures: Sequence[str] = ()
    tables: Sequence[str] = ()

    @property
    def manifest(self) -> str:
        return layout.MANIFEST.format(study=self.name)

    def figure_files(self, suffix: str) -> list[str]:
        return [f"figures/{name}.{suffix}" for name in self.figures]

    @property
    def table_files(self) -> list[str]:
        names = (*self.figures, *self.tables)
        return [f"tables/{name}.{suffix}" for name in names for suffix in ("tsv", "md", "tex")]

    @property
    def files(self) -> list[str]:
        return [*self.figure_files("png"), *self.figure_files("pdf"), *self.table_files]


COMPARISON = Section("comparison", "Comparison", ["comparison"])
AUDIT = Section("leak_audit", "Leak audit", ["leak_audit"])
CLAIMS = Section("claims", "Claims", tables=["claims_headline", "claims_summary", "claims"])
ATLAS = Section("atlas", "The atlas", atlas.FIGURES, atlas.TABLES)
REFERENCE_CHECK = Section("reference_check", "Reference", tables=["reference_check"])
REFERENCE_FILES = (
    *("README.md", "audit.md", "boosting-graphsage.md", "gcda.md", "claims.md", "models.md"),
    *("means.tsv", "provenance.json"),
)


def compared(plan: Plan) -> dict[str, Any]:
    """The arguments of the comparison's item."""
    datasets = {name: plan.title(name) for name in plan.config["datasets"]}
    return {"datasets": datasets, "protocols": plan.config["protocols"], "models": plan.models}


def diagnostics(plan: Plan, dataset: str) -> Section:
    def named(parts: Iterable[str]) -> list[str]:
        return [f"{dataset}_{part}" for part in parts]

    figures, tables = named(cohort.FIGURES), named(cohort.TABLES)
    if "panel" in plan.models:
        figures, tables = figures + named(cohort.PANEL_FIGURES), tables + named(cohort.PANEL_TABLES)
    return Section(f"{dataset}.diagnostics", "Diagnostics", figures, tables)


def studies(dataset: str) -> Section:
    figures = [f"{dataset}_{part}" for part in cohort.STUDY_FIGURES]
    return Section(f"{dataset}.studies", "Studies", figures)


def public(dataset: str) -> Section:
    named = (
        [f"{dataset}_{part}" for part in each]
        for each in (cohort.PUBLIC_FIGURES, cohort.PUBLIC_TABLES)
    )
    return Section(f"{dataset}.public", "Public studies", *named)


def boosting_graphsage(plan: Plan) -> Section:
    datasets = plan.study("boosting_graphsage")
    figures = syama.figures(datasets)
    return Section(
        "boosting_graphsage", "Boosting GraphSAGE", figures, list(syama.tables(datasets))
    )


def gcda(plan: Plan) -> Section:
    filled = (
        guillemot.filled(each, plan.study("gcda")) for each in (guillemot.FIGURES, guillemot.TABLES)
    )
    return Section("gcda", "gCDA", *map(list, filled))


def sections(plan: Plan) -> list[Section]:
    """Those that the config calls for, in the report's order."""
    first, second = plan.study("boosting_graphsage"), plan.study("gcda")
    optional = (
        (AUDIT, plan.study("leak_audit")),
        (boosting_graphsage(plan), first),
        (CLAIMS, first or second),
        (gcda(plan), second),
    )
    diagnosed = [diagnostics(plan, dataset) for dataset in plan.study("diagnostics")]
    diagnosed += map(studies, plan.with_studies)
    diagnosed += map(public, plan.with_public)
    return [*diagnosed, COMPARISON, *(section for section, wanted in optional if wanted)]


def drawn_files(plan: Plan) -> list[str]:
    features = [
        pattern.format(dataset=each)
        for each in plan.study("diagnostics")
        for pattern in (layout.ALL_FEATURES, layout.ALL_WEIGHTS)
    ]
    features += [layout.ALL_STUDY_EFFECTS.format(dataset=each) for each in plan.with_studies]
    features += [
        pattern.format(dataset=each)
        for each in plan.with_public
        for pattern in (layout.ALL_PUBLIC_AUCS, layout.ALL_KNOWN_FEATURES)
    ]
    return [*(file for section in sections(plan) for file in section.files), *features]


def saved_models(plan: Plan, pattern: str = layout.SAVED_MODEL) -> list[str]:
    """Every model gets a file. One that cannot be saved holds the reason instead."""
    return [
        pattern.format(dataset=dataset, model=model)
        for dataset in plan.study("saved_models")
        for model in plan.saved_models(dataset)
    ]


def validation_files(dataset: str, external: str) -> list[str]:
    return [f"{layout.VALIDATIONS}/{dataset}.{external}/{name}" for name in layout.VALIDATION_FILES]


def results_files(plan: Plan) -> list[str]:
    return [
        layout.SCORES,
        layout.HELD_OUT,
        *saved_models(plan),
        *drawn_files(plan),
        *layout.REPORT.values(),
        *(file for each in plan.validations for file in validation_files(*each)),
    ]


def with_content(names: Iterable[str], folder: Path) -> list[str]:
    """Less the empty items, which a rule writes only because it declares its files beforehand."""
    manifests = folder.glob(layout.MANIFEST.format(study="*"))
    items = {each["name"]: each["rows"] for path in manifests for each in read_json(path)}

    def is_empty(file: Path) -> bool:
        if file.parent.name not in ("figures", "tables"):
            return False
        if file.stem in items:
            return not items[file.stem]
        with file.open("rb") as lines:
            return len(list(islice(lines, 2))) < 2

    return [name for name in names if not is_empty(folder / name)]


def published_files(plan: Plan) -> list[str]:
    """With the models' private parts, which a run of format 1 has none of to redraw from."""
    return [*results_files(plan), *saved_models(plan, layout.PRIVATE_MODEL)]
