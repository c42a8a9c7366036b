import os
import shutil
import subprocess
from dataclasses import replace
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import numpy as np
import pytest
from in_memory import own, runner
from matplotlib.text import Text

from graphdx.core import layout
from graphdx.core.errors import Declined
from graphdx.core.files import read_json, write_json
from graphdx.data.simulate import simulate_microbiome
from graphdx.report.cohort.study import cohort_items
from graphdx.report.item import save_items
from graphdx.report.page import write_report
from graphdx.report.provenance import made_with
from graphdx.workflow.outputs import with_content

FEATURES = ["<script>alert(1)</script>", r"$\frac{x$", "=1+1", "$x$ & {{ 7*7 }}"]
SAMPLE, LABEL, COHORT = '"><img src=/sample>', "</li><iframe src=/label>", "<b>$a^$</b>"


def declining(problem):
    raise Declined("It <i>does not</i> apply.")


def write(diagnosis, plan):
    folder, items = Path(diagnosis.results.layout.folder), cohort_items(diagnosis)
    save_items(items, folder, manifest := folder / "own.diagnostics.json")
    write_report(diagnosis.results, plan, [manifest])
    return SimpleNamespace(folder=folder, items={each.name: each for each in items})


@pytest.fixture(scope="module")
def report(diagnose):
    cohort = simulate_microbiome(subjects=100, features=12, biomarkers=4, effect=2)
    features = cohort.features.astype(object)
    features[cohort.annotations["planted"] != ""] = FEATURES
    only_cases = (cohort.factors["cohort"] == "west") & (cohort.labels == 1)
    cohort = replace(
        cohort.with_main(features=features.astype(str), annotations={}),
        factors={"cohort": np.where(only_cases, COHORT, cohort.factors["cohort"])},
        about={
            "notes": [f"Cases: {LABEL}."],
            "left_out": {"only_in_the_table": [SAMPLE]},
            "inputs": {"t.tsv": "ab" * 32},
        },
    )
    diagnosis, config = diagnose(cohort, {"logistic": None, "gcda": declining}, splits=4)
    timings = Path(diagnosis.results.layout.folder) / "benchmarks/train/own"
    timings.mkdir(parents=True)
    for job, seconds in enumerate((2, 3)):
        (timings / f"{job}.tsv").write_text(f"s\tmax_rss\tcpu_time\n{seconds}\tNA\t0.5\n")
    return write(diagnosis, config)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.elements = "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return {found[name] for _, found in self.elements for name in names if name in found}


@pytest.fixture(scope="module")
def browsed(report, tmp_path_factory):
    """The page as Chromium built it, and the paths that it asked for."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on the PATH")
    requested = []

    class Recorder(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requested.append(self.path)

    handler = partial(Recorder, directory=report.folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        quiet = ("gpu", "quic", "background-networking", "component-update", "sync")
        command = [
            *(chromium, "--headless", "--no-first-run", "--dump-dom"),
            *(f"--disable-{each}" for each in quiet),
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={tmp_path_factory.mktemp('profile')}",
            f"http://127.0.0.1:{server.server_port}/report.html",
        ]
        try:
            dom = subprocess.run(command, capture_output=True, check=True, timeout=180).stdout
        finally:
            server.shutdown()
    return Page(dom.decode()), requested


def test_the_page_fetches_nothing_and_its_links_lead_somewhere(browsed):
    page, requested = browsed
    assert requested == ["/report.html"]
    links = {each for each in page.values("src", "href") if not each.startswith("data:")}
    assert links
    assert links <= {f"#{name}" for name in page.values("id")}
    assert sum(tag == "img" for tag, _ in page.elements) == 9


def test_users_text_stays_text_in_the_page(browsed):
    page, _ = browsed
    assert not {"script", "iframe", "i"} & {tag for tag, _ in page.elements}
    for text in (*FEATURES, SAMPLE, LABEL, COHORT, "It <i>does not</i> apply."):
        assert text in page.text


def test_users_text_stays_text_in_figures_and_spreadsheets(report):
    drawn = report.items["own_importance"].figure.findobj(Text)
    assert set(FEATURES) <= {each.get_text() for each in drawn if not each.get_parse_math()}
    assert "\n'=1+1\t" in (report.folder / "tables/own_importance.tsv").read_text()


def test_the_page_opens_with_the_verdict_that_the_text_file_has(report, browsed):
    verdict = (report.folder / "verdict.txt").read_text()
    assert f"{COHORT}: Only cases, so there is no AUC." in verdict
    parts = (verdict.splitlines()[0].removeprefix("own: "), "The models compared", "ab" * 32)
    assert sorted(parts, key=browsed[0].text.index) == list(parts)
    assert "research, not diagnosis" in verdict


def test_provenance_records_inputs_versions_devices_and_times(report):
    record = read_json(report.folder / "provenance.json")
    assert record["inputs"] == {"own": {"t.tsv": "ab" * 32}}
    assert record["versions"]["numpy"] == np.__version__
    assert {each["device"] for each in record["devices"]} == {"cpu"}
    times = {"jobs": 2, "total_seconds": 5, "longest_seconds": 3, "peak_megabytes": None}
    assert record["timings"] == [{"rule": "train", "processor_seconds": 1} | times]


def test_a_run_whose_only_model_declined_still_has_a_report(diagnose):
    cohort = replace(simulate_microbiome(subjects=60, features=12, effect=2), covariates={})
    folder = write(*diagnose(cohort, {"gcda": declining}, splits=1)).folder
    assert "No model was scored." in (folder / "verdict.txt").read_text()
    assert "Models that declined" in (folder / "report.html").read_text()


def test_provenance_gives_the_versions_that_made_each_result_not_those_that_draw(tmp_path):
    made = runner(simulate_microbiome(subjects=40, features=8), ["logistic", "rda"])
    for model in made.plan.models:
        file = layout.PREDICTIONS.format(**own(model)._asdict(), block="0-0")
        write_json({}, tmp_path / file)
        if model == "logistic":
            write_json({"numpy": "1.0"}, tmp_path / layout.VERSIONS.format(file=file))
    sets = made_with(made.results().drawing_in(tmp_path), made.plan)
    assert {each["results"][0]: each["versions"].get("numpy") for each in sets} == {
        "own cohort": np.__version__,
        "own leak_free logistic": "1.0",
        "own leak_free rda": None,
    }


def test_empty_items_are_neither_shown_nor_published(report):
    names = [f"tables/own_{each}.tsv" for each in ("ranking", "data_types")]
    write_json(
        read_json(report.folder / "own.diagnostics.json"), report.folder / "work/report/a.json"
    )
    assert with_content(names, report.folder) == names[:1]
    html = (report.folder / "report.html").read_text()
    assert "item-own_ranking" in html
    assert "item-own_data_types" not in html


def test_the_curve_and_the_headline_give_the_rankings_auc(report):
    auc = f"{report.items['own_ranking'].table['auc'].iloc[0]:.2f}"
    assert f"AUC {auc}" in {
        each.get_text() for each in report.items["own_curves"].figure.findobj(Text)
    }
    assert f"AUC of {auc}" in (report.folder / "verdict.txt").read_text().splitlines()[0]
    assert "auc" not in report.items["own_permutation"].shown


def test_the_page_ends_with_the_methods_of_the_text_file(report, browsed):
    assert browsed[0].text.strip().endswith((report.folder / "methods.txt").read_text().strip())
