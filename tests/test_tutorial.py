"""The tutorial's commands as they stand, and its output against theirs."""

import re
import shlex

from graphdx.cli.main import main
from graphdx.paths import ROOT

BLOCK = re.compile(r"^```(sh|text)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def words(text):
    """A last digit may differ between processors."""
    return " ".join(re.sub(r"(\d\.\d)\d+", r"\1", text).split())


def test_the_tutorial_shows_what_its_commands_print(real_data, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    printed = ""
    for language, code in BLOCK.findall((ROOT / "docs/tutorial.md").read_text()):
        if language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                assert main(shlex.split(line.removeprefix("uv run graphdx"))) == 0
            printed = words(capsys.readouterr().out)
        else:
            for passage in re.split(r"…|\n(?=- )", code):
                assert words(passage) in printed
