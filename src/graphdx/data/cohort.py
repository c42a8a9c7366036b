"""The one cohort type, for both papers and for users' data."""

import json
from dataclasses import dataclass, field, fields
from typing import Any, Literal

import numpy as np

from graphdx.arrays import Floats, Ints, Texts
from graphdx.files import PathLike, atomic

# Expression is used as given; the other two are divided by each sample's total.
Kind = Literal["abundance", "expression", "gene_counts"]
HIDDEN = -1


@dataclass(frozen=True, eq=False)
class Cohort:
    """n samples by p features, with what is known about both."""

    kind: Kind
    values: Floats  # (n, p), as read: counts, proportions or intensities
    samples: Texts  # (n,)
    features: Texts  # (p,)
    labels: Ints  # (n,): 1 for a case, 0 for a control, HIDDEN where a model may not look
    subjects: Texts  # (n,); the sample IDs where subjects are unknown
    # Each value of these two is (n,). Factors are text, under the keys "site" and "cohort".
    factors: dict[str, Texts] = field(default_factory=dict)
    # Floats with NaN for a missing value, or text with "" for one.
    covariates: dict[str, Floats | Texts] = field(default_factory=dict)
    # Each value is (p,). "lineage" holds taxonomy as ranks joined by ";".
    annotations: dict[str, Texts] = field(default_factory=dict)
    # Feature graphs that owe nothing to these samples, each (edges, 2) feature indices.
    graphs: dict[str, Ints] = field(default_factory=dict)
    # Plain JSON for the report: "notes" (sentences) and "inputs" (file name to SHA-256).
    about: dict[str, Any] = field(default_factory=dict)

    def save(self, path: PathLike) -> None:
        arrays: dict[str, Any] = {"kind": self.kind, "about": json.dumps(self.about)}
        for name in (each.name for each in fields(self) if each.name not in arrays):
            content = getattr(self, name)
            if isinstance(content, dict):
                arrays |= {f"{name}/{key}": array for key, array in content.items()}
            else:
                arrays[name] = content
        with atomic(path) as scratch:
            np.savez(scratch, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: PathLike) -> "Cohort":
        parts: dict[str, Any] = {}
        with np.load(path) as stored:
            for name, array in stored.items():
                group, nested, key = name.partition("/")
                if nested:
                    parts.setdefault(group, {})[key] = array
                else:
                    parts[name] = array
        parts.update(kind=str(parts["kind"]), about=json.loads(str(parts["about"])))
        return cls(**parts)
