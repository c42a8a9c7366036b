"""Which public studies were used and which left out: a finding, a table, and the methods."""

from collections.abc import Iterator

import pandas as pd

from graphdx.data.public.catalogue import cohorts, cohorts_of, diseases
from graphdx.evaluation.public.conclusions import MODEL, Conclusions
from graphdx.report.finding import Finding, series

_NAMED_AFTER = ("Alzheimer", "Behçet", "Clostridioides", "Crohn", "Parkinson")
UNMATCHABLE = (
    "A person's 16S and shotgun profiles cannot be matched, nor always two visits: name any study "
    "that has your participants with --leave-out."
)


def disease_name(key: str) -> str:
    """As it stands within a sentence."""
    name = diseases()[key].name
    return name if name.startswith(_NAMED_AFTER) else name[0].lower() + name[1:]


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or f'{one}s'}"


def left_out(found: Conclusions) -> Finding:
    about, total = found.about, len(found.diagnosis.cohort.samples)
    matched = sorted(about["recognised"].items(), key=lambda pair: -pair[1])
    each = [f"{count:,} in {name}" for name, count in matched]
    text = "No public cohort has profiles that match these."
    if matched:
        text = f"Public profiles match these {total:,} samples: {series(each)}."
    if names := about["left_out"]:
        why = " and ".join(
            ["those cohorts"] * bool(matched) + ["those you named"] * bool(about["named"])
        )
        text += (
            f" Left out of all the above are {why}, with every cohort that shares people with "
            f"them: {series(names, len(names))}."
        )
    return Finding(
        "Is this cohort in the atlas?",
        f"Yes: {len(names)} left out" if matched else "Not found",
        "plain",
        f"{text} {UNMATCHABLE}",
        f"{found.diagnosis.dataset}_public_studies",
    )


def _use(name: str, found: Conclusions) -> str:
    about, entry = found.about, cohorts()[name]
    if name in about["used"]:
        return "Used."
    if name in about["recognised"]:
        return f"Left out: {counted(about['recognised'][name], 'sample')} matched."
    if name in about["named"]:
        return "Left out: named by you."
    if name in about["left_out"]:
        return "Left out: it shares people with another that is."
    if entry.repeats:
        return f"Not used: it repeats {entry.repeats}."
    return f"Not used: flagged. {entry.flag}" if entry.flag else "Not used."


def sources(found: Conclusions) -> pd.DataFrame:
    """The disease's cohorts, and any other that is left out."""
    about = found.about
    names = [*(each.name for each in cohorts_of(about["disease"])), *about["left_out"]]
    rows = [
        (e.name, e.disease, e.technology, e.cases, e.controls, _use(e.name, found), e.citation)
        for name in dict.fromkeys(names if about["recognised"] is not None else ())
        for e in [cohorts()[name]]
    ]
    columns = ["study", "disease", "technology", "cases", "controls", "use", "source"]
    return pd.DataFrame(rows, columns=columns).sort_values(
        "use", key=lambda use: use != "Used.", kind="stable"
    )


def _cited(names: list[str]) -> Iterator[str]:
    by_source: dict[str, list[str]] = {}
    for entry in map(cohorts().__getitem__, names):
        paper, _, source = entry.citation.rpartition("; ")
        by_source.setdefault(source, []).append(paper)
    for source, papers in by_source.items():
        yield f"{'; '.join(dict.fromkeys(papers))} ({source})"


def public_methods(found: Conclusions) -> Iterator[str]:
    about = found.about
    if about["declined"]:
        return
    studies = counted(len(found.studies), "public study", "public studies")
    yield (
        f"The cohort was compared with {studies} of "
        f"{disease_name(about['disease'])}: {', and '.join(_cited(about['used']))}."
    )
    yield "Public cohorts with repeated samples or suspected batch effects were not used."
    names = about["left_out"]
    dropped = series(names, len(names)) if names else "no cohort"
    yield (
        "Shared participants were sought by correlating profiles, which cannot match 16S with "
        f"shotgun data; {dropped} {'were' if len(names) > 1 else 'was'} left out for sharing any."
    )
    yield (
        f"Taxa were matched by name at species and genus level, and abundances ranked within each "
        f"study. A public score (ridge regression plus extra trees, on {about['taxa']:,} shared "
        "taxa) was learned from these studies alone, and a model of the same form, learned from "
        "the cohort, was applied to each public study. AUCs (on the logit scale) and rank-biserial "
        "effects were pooled by DerSimonian and Laird's random-effects method."
    )
    if MODEL in set(found.diagnosis.ranking["model"]):
        yield (
            "The public score's weight beside the stack was set within each split, by Bayesian "
            "logistic regression on the samples that were not tested."
        )
