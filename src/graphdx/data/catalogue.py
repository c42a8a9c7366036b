"""The datasets that graphdx knows by name: every `resources/datasets/*.yaml`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from graphdx.core.config import read_yaml
from graphdx.methods.gnn.settings import Settings
from graphdx.paths import RESOURCES

# The keys of an own cohort's entry that name a file.
OWN_FILES = ("table", "samples", "taxonomy", "graph", "graph_names")


def further_tables(entry: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """An entry's `also`, in which a bare file is short for `{table: file}`."""
    return {
        name: dict(each) if isinstance(each, Mapping) else {"table": each}
        for name, each in entry.get("also", {}).items()
    }


def listed(files: Any) -> list[Any]:
    """An entry's `table`, `samples` or `taxonomy`: one file, or one for each study."""
    return list(files) if isinstance(files, list | tuple) else [files] if files else []


def has_studies(entry: Mapping[str, Any]) -> bool:
    return bool(entry.get("cohort")) or len(listed(entry.get("table"))) > 1


def own_files(entry: Mapping[str, Any]) -> list[Path]:
    """The files that an entry of the config's `cohorts` names."""
    further = [path for each in further_tables(entry).values() for path in own_files(each)]
    return [Path(file) for key in OWN_FILES for file in listed(entry.get(key))] + further


def _absolute(files: Any) -> Any:
    return list(map(_absolute, files)) if isinstance(files, list) else str(Path(files).absolute())


def with_absolute_paths(entry: Mapping[str, Any]) -> dict[str, Any]:
    paths = {key: _absolute(entry[key]) for key in OWN_FILES if entry.get(key)}
    also = {name: with_absolute_paths(each) for name, each in further_tables(entry).items()}
    return {**entry, **paths, **({"also": also} if also else {})}


@dataclass(frozen=True)
class Dataset:
    title: str
    # "module:function" under graphdx, called as function(files, **options) -> Cohort, where
    # `files` maps each file's name to its path. A simulation has no files and a `seed` option.
    reader: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # url, sha256, licence
    supplied: Sequence[str] = ()  # the options that name a file which the user has to bring
    citation: str = ""
    published_as: str = ""  # its name among the published values, if that is another
    synthetic_from: str = ""  # the dataset that its negative binomials are fitted to
    permuted: bool = False  # whether they are fitted to permuted labels, as a control
    redrawn: bool = False  # whether its reader has each split simulate a cohort of its own
    repeated_subjects: bool = False  # if not, splits by sample and by subject are the same
    as_described: bool = False  # whether that protocol runs on it
    validation: float = 0.15
    test: float = 0.15
    in_rounds: bool = False  # whether the splits take turns to test every subject
    widened: bool = False  # whether its test samples are predicted by a fit on all the others
    # Syama et al.'s choices: distance, and members for each ensemble.
    published: Mapping[str, Any] = field(default_factory=dict)
    controls: tuple[str, ...] = ()  # the control models that its sample sheet allows

    @property
    def protocols(self) -> tuple[str, ...]:
        """No split of a synthetic cohort is leak-free: its generator saw every real label."""
        leak_free = () if self.synthetic_from else ("leak_free",)
        return (*leak_free, *(("as_described",) if self.as_described else ()))

    @property
    def published_settings(self) -> dict[str, Any]:
        """Syama et al.'s graph, layers and fanouts for this dataset."""
        defaults = asdict(Settings())
        del defaults["architecture"]
        return {setting: self.published.get(setting, value) for setting, value in defaults.items()}


@cache
def catalogue() -> dict[str, Dataset]:
    return {
        name: Dataset(**entry | {"controls": tuple(entry.get("controls", ()))})
        for path in sorted((RESOURCES / "datasets").glob("*.yaml"))
        for name, entry in read_yaml(path).items()
    }
