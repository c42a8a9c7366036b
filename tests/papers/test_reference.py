import re

import pandas as pd
import pytest
from invented_results import invent, score_rows

from graphdx.core.errors import InputError
from graphdx.papers.claims.verdicts import claims
from graphdx.papers.reference.record import write_reference
from graphdx.papers.reference.tolerance import reference_check, score_means
from graphdx.report.item import ReportItem, save_items
from graphdx.report.style import new_figure

RUN = ("crc", "leak_free", "svm")
REFERENCE = score_means(pd.DataFrame(score_rows({RUN: 0.7}, 100)))


@pytest.mark.parametrize(
    ("splits", "mean", "outside"),
    # 0.01 + 3 * 0.02 * √(1/100 + 1/J) is 0.0185 for 100 splits, 0.0406 for 4 and 0.0703 for 1.
    [(100, 0.718, 0), (100, 0.719, 4), (4, 0.66, 0), (4, 0.659, 4), (1, 0.77, 0), (1, 0.771, 4)],
)
def test_the_tolerance_widens_as_splits_get_fewer(splits, mean, outside):
    check = reference_check(pd.DataFrame(score_rows({RUN: mean}, splits)), REFERENCE)
    assert len(check.table) == outside
    assert check.caption.startswith(f"{outside} of the 4 ")


def test_a_run_on_other_data_is_refused_rather_than_passed():
    with pytest.raises(InputError, match="in common"):
        reference_check(pd.DataFrame(score_rows({("demo", "leak_free", "svm"): 0.7})), REFERENCE)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    means = {
        ("crc", protocol, "boosting_graphsage"): 0.7 for protocol in ("as_described", "leak_free")
    }
    results = invent(run, scores=score_rows(means))
    one = pd.DataFrame({"auc": [0.5]})
    long = pd.DataFrame({"dataset": ["ibd", "crc"] * 11, "auc": 0.25})
    items = [
        ReportItem("leak_audit", "Audit", "Text.", one, new_figure(1, 1)[0]),
        ReportItem("sage_readings", "Readings: F1, AUC", "Text.", one),
        ReportItem("gcda_power", "Power", "Text.", one),
        ReportItem("sage_table_6", "Scores", "Text.", long),
        ReportItem("sage_table_8", "Pairs", "Text.", pd.DataFrame({"sample": ["patient_7"]})),
        ReportItem("gcda_table_1", "Simulations", "Text.", one),
        ReportItem("comparison", "Models", "Text.", long, new_figure(1, 1)[0]),
        *claims(results),
    ]
    save_items(items, run, run / "manifest.json")
    (run / "provenance.json").write_text("{}")
    write_reference(run, [run / "manifest.json"], run / "provenance.json", run / "reference")
    return run / "reference"


def test_the_reference_links_all_that_it_holds_and_holds_no_samples(reference):
    text = "".join(page.read_text() for page in reference.glob("*.md"))
    files = {str(path.relative_to(reference)) for path in reference.rglob("*.*")}
    assert set(re.findall(r"\]\((\w.*?)\)", text)) == files | {"atlas.md"}
    assert "tables/sage_table_8.tsv" not in files
    assert "patient_7" not in text


def test_the_reference_opens_with_a_dozen_claims_on_one_screen(reference):
    opening = (reference / "README.md").read_text().partition("| Page |")[0]
    assert len(opening.splitlines()) <= 30
    assert "over 20 splits" in opening
    assert len(re.findall(r"\| (?:not reproduced|not testable) \|.*\n", opening)) == 12
    assert "| CRC | 0.9 | AUC 0.700 (0.691 to 0.709) | not reproduced | not reproduced |" in opening


def test_each_item_is_on_its_own_page(reference):
    def titles(page):
        return re.findall(r"^## (.*)", (reference / page).read_text(), re.MULTILINE)

    assert titles("audit.md") == ["Audit", "Readings: F1, AUC", "Power"]
    assert "(#readings-f1-auc)" in (reference / "audit.md").read_text()
    assert (titles("boosting-graphsage.md"), titles("gcda.md")) == (["Scores"], ["Simulations"])
    assert "<summary>CRC: 11 rows</summary>" in (reference / "models.md").read_text()
    assert "Reached in 0 of 20 splits." in (reference / "claims.md").read_text()
