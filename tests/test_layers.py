import re

import pytest

from graphdx.paths import PACKAGE

LAYERS = [
    "paths",
    "core",
    "discriminant",
    "methods",
    "data",
    "prediction",
    "models",
    "evaluation",
    "report",
    "atlas",
    "papers",
    "workflow",
    "api",
    "cli",
]


def test_every_part_of_the_package_has_a_layer():
    parts = {path.stem for path in PACKAGE.iterdir() if not path.name.startswith(("__", "py."))}
    assert parts == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    allowed = set(LAYERS[: LAYERS.index(layer) + 1])
    for path in [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]:
        imported = re.findall(
            r"^ *(?:from|import) graphdx(?:\.| import )(\w+)", path.read_text(), re.M
        )
        assert set(imported) <= allowed, path
