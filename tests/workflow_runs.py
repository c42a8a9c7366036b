"""Snakemake as a user starts it, and what its dry runs plan."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from graphdx.paths import ROOT

PROFILES = ROOT / "workflow/profiles"
GNN_RULES = {"sweep_settings", "sweep_base_count", "train_gnn"}
# The rules that only read predictions.
DRAWING = set(yaml.safe_load((PROFILES / "redraw/config.yaml").read_bytes())["allowed-rules"])


@dataclass(frozen=True)
class Job:
    rule: str
    wildcards: dict
    resources: dict
    lines: dict


def _pairs(line):
    return dict(re.findall(r"(\w+)=([^,]*)", line))


@dataclass(frozen=True)
class Workflow:
    folder: Path
    config: dict = field(default_factory=dict)
    root: Path = ROOT
    environment: dict = field(default_factory=dict)

    @property
    def results(self):
        return self.folder / "results/demo"

    def configured(self, **changes):
        return replace(self, config=self.config | changes)

    def copied(self, folder):
        return replace(self, folder=shutil.copytree(self.folder, folder))

    def on_a_copy_of_the_code(self, root):
        for name in ("config", "envs", "profiles", "resources", "scripts", "src", "workflow"):
            shutil.copytree(ROOT / name, root / name)
        shutil.copy2(ROOT / "Snakefile", root)
        return replace(self, root=root, environment={"PYTHONPATH": str(root / "src")})

    def start(self, *arguments, under=(), **options):
        self.folder.mkdir(exist_ok=True)
        (self.folder / "given.yaml").write_text(yaml.safe_dump(self.config))
        command = [*under, sys.executable, "-m", "snakemake", *arguments]
        command += ["--snakefile", self.root / "Snakefile", "--configfile", "given.yaml"]
        environment = os.environ | self.environment
        return subprocess.Popen(command, cwd=self.folder, env=environment, text=True, **options)

    def run(self, *arguments, succeeds=True, under=()):
        """Returns all that it printed."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with self.start(*arguments, under=under, **streams) as process:
            printed = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, printed[-6000:]
        return printed

    def planned(self, *arguments):
        printed = self.run(*arguments, "--dry-run")
        jobs = []
        for rule, body in re.findall(
            r"^ *(?:local)?rule (\w+):\n((?: +\w+: .*\n)+)", printed, re.M
        ):
            lines = dict(re.findall(r"(\w+): (.*)", body))
            wildcards, resources = (
                _pairs(lines.get(key, "")) for key in ("wildcards", "resources")
            )
            jobs.append(Job(rule, wildcards, resources, lines))
        assert jobs or "Nothing to be done" in printed, printed
        return jobs


def rules(jobs):
    return {job.rule for job in jobs}


def dates(folder):
    found = {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}
    assert found
    return found
