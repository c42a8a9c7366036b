"""pyproject.toml's bounds, the lock and conda's pins agree with each other and with the code."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from graphdx.paths import ROOT

# Other names of one library: builds of XGBoost, and conda-forge's.
SAME = {
    "xgboost-cpu": "xgboost",
    "py-xgboost": "xgboost",
    "matplotlib-base": "matplotlib",
    "pytorch": "torch",
    "pytorch-geometric": "torch-geometric",
}
# The last release of each that is known to fail, and on what.
BROKEN = {
    "xgboost": "3.0.5",  # misreads a later release's model
    "python-calamine": "0.6.1",  # lacks arguments that reading a workbook needs
    "highspy": "1.9.0",  # cannot be imported beside SciPy 1.15.0
}


def library(name):
    return SAME.get(canonicalize_name(name), canonicalize_name(name))


PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = [each for extra in PROJECT["optional-dependencies"].values() for each in extra]
REQUIRED = [Requirement(each) for each in (*PROJECT["dependencies"], *EXTRAS)]
*CONDA, PIP = yaml.safe_load((ROOT / "envs/graphdx.yaml").read_text())["dependencies"]
PINS = {
    library(name): version
    for pin in (*CONDA, *PIP["pip"])
    for name, *_, version in [pin.partition(";")[0].split("=")]
}
LOCKED = [
    (library(each["name"]), each["version"])
    for each in tomllib.loads((ROOT / "uv.lock").read_text())["package"]
]


def imported(paths):
    modules = set()
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if hasattr(node, "module") else [each.name for each in node.names]
            modules |= {name.partition(".")[0] for name in names}
    installed = packages_distributions()
    others = modules - sys.stdlib_module_names - {"graphdx"}
    return {library(installed.get(module, [module])[0]) for module in others}


def test_all_that_the_package_imports_is_required():
    assert imported((ROOT / "src").rglob("*.py")) <= {library(each.name) for each in REQUIRED}


def test_all_that_a_job_can_import_is_in_condas_environment():
    package = ROOT / "src/graphdx"
    outside = {*package.glob("cli/*.py"), package / "api.py", package / "workflow/engine.py"}
    of_jobs = {*package.rglob("*.py")} - outside
    assert imported(of_jobs) <= set(PINS)


@pytest.mark.parametrize("required", REQUIRED, ids=str)
def test_pins_and_locked_versions_are_within_the_bounds(required):
    used = [v for name, v in (*PINS.items(), *LOCKED) if name == library(required.name)]
    assert used and all(version in required.specifier for version in used)
    if broken := BROKEN.get(library(required.name)):
        assert broken not in required.specifier


def test_conda_has_a_locked_xgboost_so_that_either_reads_the_others_models():
    assert ("xgboost", PINS["xgboost"]) in LOCKED
