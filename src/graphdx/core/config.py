"""The experiment's settings. Each default stands once, in `config/`."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from graphdx.core.errors import InputError
from graphdx.paths import ROOT

SCHEMA = ROOT / "workflow/schemas/config.schema.yaml"
Config = Mapping[str, Any]


def read_yaml(path: Path) -> Any:
    # Imported here, since the GPU check runs without it.
    import yaml

    # The loader in C is ten times as quick, but PyYAML can be built without it.
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def shipped(name: str = "config") -> Config:
    """A file of `config/`. The one called config holds the defaults."""
    return read_yaml(ROOT / "config" / f"{name}.yaml")


def checked(config: dict[str, Any]) -> dict[str, Any]:
    """Refuse what the workflow's schema would."""
    # Imported here, since no job needs it.
    import jsonschema

    try:
        jsonschema.validate(config, read_yaml(SCHEMA))
    except jsonschema.ValidationError as error:
        raise InputError(
            f"{'.'.join(map(str, error.path)) or 'config'}: {error.message}."
        ) from None
    return config


def merged(base: Config, changes: Config) -> dict[str, Any]:
    """A list replaces its list, and a mapping adds to its mapping."""
    nested = {
        key: merged(base[key], value)
        for key, value in changes.items()
        if isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
    }
    return {**base, **changes, **nested}
