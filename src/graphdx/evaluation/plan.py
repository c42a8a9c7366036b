"""From a config to the runs that it asks for, and to the settings of each step.

The rules and the in-memory runner both take a step's arguments from here.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphdx.core.config import Config, shipped
from graphdx.core.errors import InputError
from graphdx.core.protocols import PROTOCOLS, Scheme
from graphdx.core.runs import Run
from graphdx.data.catalogue import Dataset, listed
from graphdx.evaluation.datasets import known_datasets, public_question
from graphdx.models.registry import model_named
from graphdx.models.spec import ModelSpec
from graphdx.models.user_models import model_specs

if TYPE_CHECKING:
    from graphdx.evaluation.training import Fitting

# For a dataset that Syama et al. do not have.
PUBLISHED_MEMBERS = 10
# What `with_atlas` builds on, if no model that was asked for can be in a stack.
_SMALLEST_STACK = ("random_forest", "logistic")


class Plan:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.known = known_datasets(config)
        self._specs = model_specs(config["models"])
        if config["panel"]:
            self._specs["panel"] = replace(
                model_named("panel"), parameters={"size": config["panel"]}
            )
        # The arguments of `Consultation`, for each dataset that names a disease.
        self.consulting = {
            name: question | {"seed": config["seed"]}
            for name, entry in config["cohorts"].items()
            if (question := public_question(entry)) and name in config["datasets"]
        }
        if self.consulting:
            lacking = not any(spec.in_stack for spec in self._specs.values())
            self._specs |= model_specs([*_SMALLEST_STACK * lacking, "with_atlas"])
        self.models = list(self._specs)  # those that compete
        self.posing = {"seed": config["seed"], **config["features"]}
        if not self.comparison:
            raise InputError(
                "Nothing to run: as_described is only for the papers' datasets, and a synthetic "
                "cohort has no other protocol. Change `protocols` or `datasets`."
            )

    def dataset(self, name: str) -> Dataset:
        return self.known[name]

    def title(self, name: str) -> str:
        """A user's cohort that keeps the template's name is called after its tables."""
        entry = self.config["cohorts"].get(name)
        if entry is None:
            return self.known[name].title
        if self.config["title"] and self.config["datasets"] == [name]:
            return str(self.config["title"])
        if name not in shipped("own_cohort")["cohorts"]:
            return name
        first, *others = (Path(table).name for table in listed(entry["table"]))
        return first + f" and {len(others)} more" * bool(others)

    def model(self, name: str) -> ModelSpec:
        return self._specs.get(name) or model_named(name)

    def study(self, name: str) -> list[str]:
        """A study's datasets, less those that `datasets` does not list."""
        return [each for each in self.config["studies"][name] if each in self.config["datasets"]]

    @cached_property
    def validations(self) -> dict[tuple[str, str], Mapping[str, Any]]:
        """Each external cohort's entry, by the dataset whose model it tests and by its name."""
        found = {
            (dataset, name): each
            for dataset, entry in self.config["cohorts"].items()
            if dataset in self.config["datasets"]
            for name, each in entry.get("validation", {}).items()
        }
        for (dataset, name), each in found.items():
            if dataset not in self.study("saved_models"):
                raise InputError(f"To validate on {name!r}, add {dataset} to studies.saved_models.")
            if each.get("model") not in (None, *self.saved_models(dataset)):
                raise InputError(f"To validate {each['model']!r} on {name!r}, add it to `models`.")
        return found

    @cached_property
    def with_studies(self) -> list[str]:
        """The diagnosed datasets whose samples come from several cohorts."""
        return [each for each in self.study("diagnostics") if "cohort" in self.known[each].controls]

    @cached_property
    def with_public(self) -> list[str]:
        """The diagnosed datasets that name a disease."""
        return [each for each in self.study("diagnostics") if each in self.consulting]

    def borrows(self, run: Run) -> bool:
        return run.dataset in self.consulting and "public" in self.model(run.model).needs

    @cached_property
    def comparison(self) -> list[Run]:
        """The runs of scores.tsv."""
        return [
            Run(dataset, protocol, model)
            for dataset in self.config["datasets"]
            for protocol in self.config["protocols"]
            if protocol in self.dataset(dataset).protocols
            for model in self.models
        ]

    @cached_property
    def runs(self) -> list[Run]:
        """The comparison, then what the studies add."""
        return list(dict.fromkeys([*self.comparison, *self.study_runs()]))

    def saved_models(self, dataset: str) -> list[str]:
        """Those that compete, and the one that takes covariates too, if there are any."""
        further = (m for m in self.dataset(dataset).controls if "covariates" in self.model(m).needs)
        return list(dict.fromkeys([*self.models, *further]))

    def weighing(self, dataset: str) -> "Fitting | None":
        """The fitting of the gCDA whose weights are shown: the plain one, if that is run."""
        run = (*self.models, *self.dataset(dataset).controls)
        models = (m for m in run if "feature_graph" in self.model(m).needs)
        name = min((m for m in models if m.partition("-")[0] == "gcda"), key=len, default=None)
        return self.fitting(Run(dataset, "leak_free", name)) if name else None

    def study_runs(self) -> Iterator[Run]:
        for dataset in self.study("saved_models"):
            yield from (Run(dataset, "leak_free", model) for model in self.saved_models(dataset))
        for dataset in self.study("diagnostics"):
            controls = self.dataset(dataset).controls
            yield from (Run(dataset, "leak_free", model) for model in controls)
            if "cohort" in controls:
                yield from (Run(dataset, "leave_cohort_out", model) for model in self.models)

    @cached_property
    def datasets(self) -> list[str]:
        return list(dict.fromkeys(run.dataset for run in self.runs))

    @cached_property
    def swept(self) -> list[tuple[str, str]]:
        """The datasets and protocols whose networks' settings are swept."""
        networks = (run[:2] for run in self.runs if "network" in self.model(run.model).needs)
        return [pair for pair in dict.fromkeys(networks) if self.sweeps(*pair)]

    def sweeps(self, dataset: str, protocol: str) -> bool:
        """Sweeps run where they choose the settings, and where Syama et al. plot them."""
        if not PROTOCOLS[protocol].published_settings:
            return True
        entry = self.dataset(dataset)
        return protocol == "as_described" and bool(entry.published) and not entry.synthetic_from

    def splits_of(self, run: Run) -> int:
        return int(self.config["splits"])

    def blocks_of(self, run: Run) -> list[str]:
        return self.blocks(run.protocol, self.splits_of(run))

    def blocks(self, protocol: str, splits: int | None = None) -> list[str]:
        """Names of the blocks of splits: first and last number, or all the held-out cohorts."""
        if PROTOCOLS[protocol].scheme == "by_cohort":
            return ["cohorts"]
        splits, size = splits or self.config["splits"], self.config["block_size"]
        return [f"{first}-{min(first + size, splits) - 1}" for first in range(0, splits, size)]

    def scheme(self, dataset: str, protocol: str) -> Scheme:
        scheme = PROTOCOLS[protocol].scheme
        if scheme == "by_sample" and not self.dataset(dataset).repeated_subjects:
            return "by_subject"
        return scheme

    def posing_of(self, dataset: str, protocol: str, network: bool = False) -> dict[str, Any]:
        """A protocol's own transform is for the datasets that have Syama et al.'s settings."""
        rules = PROTOCOLS[protocol]
        transform = rules.network_transform if network else rules.transform
        declared = transform and self.dataset(dataset).published
        return self.posing | ({"transform": transform} if declared else {})

    def source(self, run: Run) -> Run:
        """The run that is trained for this one: a fit serves protocols that pose it alike."""
        follows_protocol = {"sample_graph", "members"} & set(self.model(run.model).needs)
        if follows_protocol or self.scheme(run.dataset, run.protocol) != "by_subject":
            return run
        same_features = self.posing_of(run.dataset, run.protocol) == self.posing
        return run._replace(protocol="leak_free") if same_features else run

    def members(self, model: str) -> list[str]:
        """The models whose predictions this one combines."""
        if "members" not in self.model(model).needs:
            return []
        specs = self._specs.items()
        return sorted(name for name, s in specs if s.in_stack)

    def needs_sweep(self, run: Run) -> bool:
        chooses = not PROTOCOLS[run.protocol].published_settings
        return chooses and "network" in self.model(run.model).needs

    def splitting(self, dataset: str) -> dict[str, Any]:
        entry = self.dataset(dataset)
        shares = {"validation": entry.validation, "test": entry.test}
        return shares | {"seed": self.config["seed"], "in_rounds": entry.in_rounds}

    def distances(self, dataset: str) -> list[str]:
        published = self.dataset(dataset).published_settings["distance"]
        return sorted({published, *self.config["sweeps"]["distances"]})

    def perc_val(self, dataset: str) -> list[float]:
        published = self.dataset(dataset).published_settings["perc_val"]
        return sorted({published, *self.config["sweeps"]["perc_val"]})

    def _training(self) -> dict[str, Any]:
        return {"gnn": self.config["gnn"], "train_on": self.config["device"]}

    def sweeping(self, dataset: str, protocol: str) -> dict[str, Any]:
        grid = {axis: each for axis, each in self.config["sweeps"].items() if axis != "base_counts"}
        return {
            "grid": grid,
            "start": self.dataset(dataset).published_settings,
            "posing": self.posing_of(dataset, protocol, network=True),
            **self._training(),
        }

    def fitting(self, run: Run) -> "Fitting":
        """The model's own parameters, and what its needs draw from the config."""
        spec, dataset = self.model(run.model), self.dataset(run.dataset)
        parameters = dict(spec.parameters)
        if "network" in spec.needs:
            # The paper's settings are empty where each split chooses its own.
            fixed = PROTOCOLS[run.protocol].published_settings
            parameters["published"] = dataset.published_settings if fixed else {}
            parameters |= self._training()
        elif "sample_graph" in spec.needs:
            parameters["published"] = dataset.published_settings
        if "base_count" in spec.needs and self.sweeps(run.dataset, run.protocol):
            parameters["counts"] = self.config["sweeps"]["base_counts"]
        if "base_count" in spec.needs and PROTOCOLS[run.protocol].published_settings:
            members = dataset.published.get("members", {})
            parameters["members"] = members.get(run.model, PUBLISHED_MEMBERS)
        if "members" in spec.needs:
            members = self.members(run.model)
            parameters["groups"] = {name: self.model(name).stack_group for name in members}
        return {
            "factory": (dataset.widened and spec.widened_factory) or spec.factory,
            "second_fit": dataset.widened and spec.final_fit == "second",
            "settled": list(spec.settled) if dataset.widened else [],
            "parameters": parameters,
            "tasks": list(spec.tasks),
            "posing": self.posing_of(run.dataset, run.protocol, "network" in spec.needs),
        }
