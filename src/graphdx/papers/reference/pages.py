"""The reference's pages, in Markdown, from the entries of the sections' manifests."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from graphdx.papers.claims.weighing import NOT_TESTABLE
from graphdx.report.tables import markdown_text, to_markdown

Entry = Mapping[str, Any]

_FOLDED_ABOVE = 20  # rows
_PAGES = {
    "audit.md": (
        "The audit and the explanations",
        "What each leak adds, what the unpublished settings decide, and our controls",
    ),
    "boosting-graphsage.md": ("Boosting GraphSAGE", "The figures and tables of Syama et al."),
    "gcda.md": ("gCDA", "The figures and tables of Guillemot et al."),
    "claims.md": ("All claims", "Each claim on each dataset, with the reason for its verdict"),
    "models.md": ("All models", "Every model's scores, under both protocols"),
}
_HOMES = {
    r"sage_(figure|table)_\d": "boosting-graphsage.md",
    r"gcda_((figure|table)_\d|large_simulation)": "gcda.md",
    r"claims.*": "claims.md",
    r"comparison": "models.md",
    r".*": "audit.md",
}
_README = """\
# Reference run

Both papers on their data, over {splits} splits, under two protocols:

- **As described** follows the paper's text, even where that lets test samples or labels leak.
- **Leak-free** gives what a new patient would get: no test sample, nor another of the same
  subject, helps to build a graph, fit a model or choose a setting.

{headlines}
{caption}
A [verdict](../statistics.md#claims) either way needs an interval that settles the claim. The
leak-free one is blank where one run serves both protocols.

| Page | Shows |
| --- | --- |
{links}

[provenance.json](provenance.json) has the inputs, versions and hardware, and [means.tsv](means.tsv)
every mean score. [The atlas benchmark](atlas.md), on a hundred public cohorts, is a run of its own.
This command wrote these pages; do not edit them.

```sh
uv run snakemake reference --cores 2 --configfile config/paper.yaml --config splits={splits}
```
"""


def _cells(entry: Entry) -> pd.DataFrame:
    return pd.DataFrame(entry["rows"], columns=entry["columns"])


def _filled(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.loc[:, (cells != "").any()]


def _folded(cells: pd.DataFrame) -> list[str]:
    """A long table as one to unfold for each dataset."""
    parts = cells.groupby("Dataset", sort=False) if "Dataset" in cells else [("Table", cells)]
    return [
        f"<details><summary>{name}: {len(rows)} rows</summary>\n\n"
        f"{to_markdown(_filled(rows.drop(columns='Dataset', errors='ignore')))}\n</details>"
        for name, rows in parts
    ]


def _claim_lists(cells: pd.DataFrame) -> list[str]:
    parts = []
    for (paper, dataset), rows in cells.groupby(["Paper", "Dataset"], sort=False):
        parts.append(markdown_text(f"### {paper}: {dataset}"))
        if set(rows["Verdict"]) == {NOT_TESTABLE} and rows["Reason"].nunique() == 1:
            parts.append(f"{len(rows)} claims are not testable. {rows['Reason'].iloc[0]}")
            continue
        rows = rows.assign(Claim=rows["Claim"] + " (" + rows["Source"] + ")")
        shown = ["Claim", "Published", "Ours", "Verdict", "Reason"]
        parts.append(to_markdown(_filled(rows[[*shown, "Leak-free ours", "Leak-free verdict"]])))
    return parts


def _section(entry: Entry, alone: bool) -> str:
    name, title, cells = entry["name"], markdown_text(entry["title"]), _cells(entry)
    parts = [f"## {title}", f"{markdown_text(entry['caption'])} [TSV](tables/{name}.tsv)"]
    if entry["has_figure"]:
        parts.append(f"![{title}](figures/{name}.png)")
    if name == "claims":
        parts += _claim_lists(cells)
    elif len(cells) <= _FOLDED_ABOVE:
        parts.append(to_markdown(cells))
    elif alone or not entry["has_figure"]:
        parts += _folded(cells)
    return "\n\n".join(part.rstrip() for part in parts)


def _anchor(title: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def _page(title: str, entries: Sequence[Entry]) -> str:
    contents = [f"- [{markdown_text(e['title'])}](#{_anchor(e['title'])})" for e in entries]
    parts = [f"# {title}", "Part of the [reference run](README.md)."]
    parts += ["\n".join(contents)] * (len(entries) > 2)
    return "\n\n".join([*parts, *(_section(entry, len(entries) == 1) for entry in entries)]) + "\n"


def _readme(headline: Entry, pages: Sequence[str], splits: int) -> str:
    tables = (
        to_markdown(_filled(rows.drop(columns="Paper")).rename(columns={"Claim": str(paper)}))
        for paper, rows in _cells(headline).groupby("Paper", sort=False)
    )
    return _README.format(
        splits=splits,
        headlines="\n".join(tables),
        caption=f"{markdown_text(headline['caption'])} [TSV](tables/{headline['name']}.tsv).",
        links="\n".join(f"| [{_PAGES[page][0]}]({page}) | {_PAGES[page][1]} |" for page in pages),
    )


def pages(entries: Sequence[Entry], splits: int) -> dict[str, str]:
    """Each page's text, by its file's name. What is not a paper's own goes with the audit."""
    headline = next(entry for entry in entries if entry["name"] == "claims_headline")
    held: dict[str, list[Entry]] = {page: [] for page in _PAGES}
    for entry in (entry for entry in entries if entry is not headline):
        home = next(page for name, page in _HOMES.items() if re.fullmatch(name, entry["name"]))
        held[home].append(entry)
    texts = {page: _page(_PAGES[page][0], held[page]) for page in _PAGES if held[page]}
    return {"README.md": _readme(headline, list(texts), splits)} | texts
