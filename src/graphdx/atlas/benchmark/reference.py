"""The benchmark's page of the reference, with a folder for its figure and tables."""

import shutil
from pathlib import Path

import pandas as pd

from graphdx.core.files import PathLike, read_json, write_text
from graphdx.report.tables import markdown_text, to_markdown

_FOLDED_ABOVE = 20  # rows
_INTRODUCTION = """\
# The atlas benchmark

Both papers' methods on public gut microbiome cohorts, within each cohort and leaving one study out.
[The atlas](../atlas.md) describes the cohorts and the method.
This command wrote this page; do not edit it.

```sh
uv run snakemake atlas_reference --cores 2 --configfile config/atlas.yaml
```
"""


def write_reference(
    results: PathLike, manifest: PathLike, page: PathLike, folder: PathLike
) -> None:
    """`folder` lies beside `page`."""
    Path(folder).mkdir(parents=True, exist_ok=True)

    def copied(file: str) -> str:
        shutil.copy(Path(results, file), folder)
        return f"{Path(folder).name}/{Path(file).name}"

    parts = [_INTRODUCTION]
    for entry in read_json(manifest):
        name, title, rows = entry["name"], markdown_text(entry["title"]), entry["rows"]
        parts.append(f"## {title}\n")
        if entry["has_figure"]:
            parts.append(f"![{title}]({copied(f'figures/{name}.png')})\n")
        parts.append(f"{markdown_text(entry['caption'])} [TSV]({copied(f'tables/{name}.tsv')})\n")
        table = to_markdown(pd.DataFrame(rows, columns=entry["columns"]))
        folded = f"<details><summary>{len(rows)} rows</summary>\n\n{table}\n</details>\n"
        parts.append(folded if len(rows) > _FOLDED_ABOVE else table)
    write_text("\n".join(parts), page)
