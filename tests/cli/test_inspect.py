import json
import subprocess
import sys

import pytest
from lab_files import planted, write_cohort

from graphdx.cli.main import main


def test_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "graphdx", "--help"]
    shown = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "inspect" in shown.stdout
    assert "numpy" not in shown.stderr


def test_json_counts_the_table_and_its_classes(tmp_path, capsys):
    files = write_cohort(tmp_path, dx=["", "ill", "polyp", "ill"] + ["well"] * 20)
    options = ["--samples", str(files["samples"]), "--label", "dx", "--case", "ill", "polyp"]
    assert main(["inspect", str(files["table"]), "--json", *options]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["samples"], facts["features"], facts["total"]) == (24, 6, planted()[0].sum())
    assert (facts["cases"], facts["controls"], facts["of_neither_class"]) == (3, 20, ["000"])
    assert "Too few subjects" in facts["notes"][-1]


def test_a_table_alone_is_described_in_words(tmp_path, capsys):
    assert main(["inspect", str(write_cohort(tmp_path)["table"])]) == 0
    assert "samples      24\nfeatures     6\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["inspect", "absent.tsv"], "Cannot read absent.tsv"),
        (["run", "--table", "table.tsv", "--samples", "sheet.tsv", "--case", "x"], "no value 'x'"),
        (["run", "--samples", "sheet.tsv"], "--samples needs --table"),
        (["run", "--models", "forest"], "Unknown model 'forest'"),
        (["predict", ".", "table.tsv"], "not the folder of a finished run"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(
    tmp_path, monkeypatch, capsys, arguments, message
):
    write_cohort(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    shown = capsys.readouterr()
    assert (shown.out, shown.err.count("\n")) == ("", 1)
    assert message in shown.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["sheet.tsv", "table.tsv"]


@pytest.mark.parametrize("command", ["inspect", "run"])
@pytest.mark.parametrize("before", [[], ["--table"], ["--label", "dx"]])
def test_both_commands_take_a_table_with_or_without_the_option(capsys, command, before):
    assert main([command, *before, "absent.tsv"]) == 2
    assert "Cannot read absent.tsv" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("inspect t.tsv --label Disease status", "'status' is a word too many. Put quotes"),
        ("run --table t.tsv --label Disease status", "'status' is a word too many. Put quotes"),
        ("run --title My study --table t.tsv", "'study' is a word too many"),
        ("predict results my table.tsv", "'table.tsv' is a word too many"),
        ("inspect t.tsv --disease crc", "has no option --disease."),
        ("run --lable dx", "has no option --lable."),
    ],
)
def test_a_stray_word_is_named_beside_its_own_commands_usage(capsys, line, message):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    shown = capsys.readouterr().err
    assert shown.startswith(f"usage: graphdx {line.split()[0]} ")
    assert message in shown


def test_long_lineages_are_shown_by_what_tells_them_apart(tmp_path, capsys):
    clade = "k__Bacteria;p__Firmicutes;c__Bacilli;o__Lactobacillales;f__Streptococcaceae"
    rows = [f"{clade};g__Streptococcus;s__Streptococcus_{name}" for name in ("mitis", "oralis")]
    (tmp_path / "t.tsv").write_text(f"taxon\tA\tB\tC\n{rows[0]}\t1\t5\t9\n{rows[1]}\t7\t3\t2\n")
    assert main(["inspect", str(tmp_path / "t.tsv")]) == 0
    shown = capsys.readouterr().out
    assert "Streptococcus_mitis" in shown and "Streptococcus_oralis" in shown
