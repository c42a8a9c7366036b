"""Every example in the docs, run in a folder that has the files which it names; and every link."""

import re
import shlex
import subprocess
import sys
from importlib.util import module_from_spec, spec_from_file_location

import numpy as np
import pandas as pd
import pytest
import yaml
from workflow_runs import Workflow

from graphdx.cli.main import main
from graphdx.core.config import checked, merged, shipped
from graphdx.data.simulate import simulate_microbiome
from graphdx.models.registry import MODELS
from graphdx.paths import ROOT

PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"
PAGES.remove(TUTORIAL)  # its examples have a test of their own
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Later options win. They keep a default run from taking a minute.
QUICK = ["--splits", "2", "--cores", "1"]
FEW_MODELS = ["--models", "logistic"]
# These need conda or a finished demo, so tests/workflow carries them out.
ONLY_PARSED = {"--sdm", "--report", "workflow/profiles/redraw"}


def examples(page):
    return BLOCK.findall(page.read_text())


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    cohort = simulate_microbiome(subjects=120, features=16, biomarkers=4, effect=3)
    table = pd.DataFrame(cohort.values.astype(int), cohort.samples, cohort.features)
    subject = np.unique(cohort.subjects, return_inverse=True)[1]
    sheet = {
        "diagnosis": np.where(cohort.labels, np.array(["CD", "UC"])[subject % 2], "healthy"),
        "subject": cohort.subjects,
        "age": cohort.covariates["age"],
        "sex": np.array(["f", "m"])[subject // 2 % 2],
    }
    pd.DataFrame(sheet, cohort.samples).to_csv(
        folder / "samples.tsv", sep="\t", index_label="sample_id"
    )
    for name, rows in {"table": table, "new_samples": table[-20:].rename("new_{}".format)}.items():
        rows.T.to_csv(folder / f"{name}.tsv", sep="\t", index_label="taxon")
    for name in ("config", "workflow"):
        (folder / name).symlink_to(ROOT / name)
    return folder


@pytest.fixture
def folder(files, monkeypatch):
    """One for all pages, so that a run which an earlier page made is not made again."""
    monkeypatch.chdir(files)
    monkeypatch.setattr("graphdx.evaluation.importance.IMPORTANCE_SPLITS", 2)
    registered = dict(MODELS)
    yield files
    MODELS.clear()
    MODELS.update(registered)


def run_python(code, folder, names):
    if module := re.match(r"# models/(\w+)\.py", code):
        (folder / "added.py").write_text(code)
        spec = spec_from_file_location(f"graphdx.models.{module[1]}", folder / "added.py")
        sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[spec.name])
    elif re.search(r"^module \w+:", code, re.MULTILINE):
        (outer := folder / "outer").mkdir()
        (outer / "Snakefile").write_text(code)
        assert Workflow(outer, root=outer).planned("graphdx_all")
    else:
        exec(code, names)


def run_command(words):
    """Snakemake's commands are planned here; the workflow's own tests carry them out."""
    match words:
        case ["uv", "run", *command]:
            run_command(command)
        case ["graphdx", "run", *options]:
            assert main(["run", *FEW_MODELS, *options, *QUICK]) == 0
        case ["graphdx", *options]:
            assert main(options) == 0
        case ["snakemake", *options]:
            plan = [sys.executable, "-m", *words, "--snakefile", ROOT / "Snakefile"]
            plan += (
                ["--list-rules"] if ONLY_PARSED & {*options} else ["--executor", "dryrun", "-c2"]
            )
            done = subprocess.run(plan, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        case ["python", script, *options]:
            # The benchmarks take minutes; tests/benchmark runs their parts at a small size.
            subprocess.run([sys.executable, ROOT / script, *options, "--help"], check=True)
        case ["pip", "install", "uv"] | ["pytest"]:
            assert words[-1] in (ROOT / ".ci/run").read_text()  # which is what runs this test
        case _:
            pytest.fail(f"No way to run {words}")


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.stem)
def test_a_pages_examples_run_in_order(page, folder):
    names = {}
    for language, code in examples(page):
        assert language in ("python", "sh", "yaml", "text", "json", "mermaid")
        if language == "python":
            run_python(code, folder, names)
        if language == "yaml":
            checked(merged(shipped(), yaml.safe_load(code)))
        for line in re.split(r"\n|&&", code.replace("\\\n", " ")) if language == "sh" else ():
            if words := shlex.split(line.partition(" > ")[0], comments=True):
                run_command(words)


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize(
    "page", [*PAGES, TUTORIAL, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem
)
def test_a_pages_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
