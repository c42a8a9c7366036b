"""A large simulated cohort with a modest signal, as the files that a user would give."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import softmax

from graphdx.core.arrays import Floats, Ints
from graphdx.data.simulate import numbered

OPTIONS = ("--label", "diagnosis", "--case", "disease")
_MODULES, _MARKERS, _READS = 30, 60, 30_000


def _deviations(sick: Ints, features: int, rng: np.random.Generator) -> Floats:
    """(n, p) of log abundances: modules that vary together, noise, and a shift of the first."""
    loadings = rng.normal(size=(_MODULES, features)) * (rng.random((_MODULES, features)) < 0.1)
    values = 0.5 * rng.normal(size=(len(sick), _MODULES)) @ loadings
    values += rng.normal(size=values.shape)
    markers = min(_MARKERS, features // 4)
    values[:, :markers] += np.outer(sick - 0.5, rng.normal(0, 0.5, markers))
    return values


def _counts(deviations: Floats, rng: np.random.Generator) -> Ints:
    """Few taxa are abundant and few are in most people, so about nine cells in ten are zero."""
    samples, features = deviations.shape
    prevalence, level = rng.beta(0.5, 1.5, size=(features,)), rng.normal(0, 2.5, (features,))
    prevalence[:_MARKERS], level[:_MARKERS] = 0.9, 2  # common enough to be seen
    logs = np.where(rng.random(deviations.shape) < prevalence, deviations + level, -np.inf)
    depth = np.rint(_READS * rng.lognormal(0, 0.4, samples)).astype(int)
    return rng.multinomial(depth, softmax(logs, axis=1))


def write_cohort(
    folder: Path, samples: int = 5000, features: int = 5000, dense: bool = False, seed: int = 0
) -> list[str]:
    """Write counts of taxa, or `dense` log expression; the options that `graphdx run` needs."""
    rng = np.random.default_rng(seed)
    sick = (rng.random(samples) < 0.4).astype(int)
    deviations = _deviations(sick, features, rng)
    if dense:
        values = (0.5 * deviations + rng.normal(8, 1.5, features)).round(3)
    else:
        values = _counts(deviations, rng)
    ids, names = numbered("S", samples), numbered("GENE" if dense else "ASV", features)
    sheet = {
        "diagnosis": np.array(["healthy", "disease"])[sick],
        "age": rng.normal(50 + 2 * sick, 12).round().astype(int),
        "sex": rng.choice(["F", "M"], samples),
        "plate": rng.choice(numbered("P", 1 + samples // 96), samples),
    }
    folder.mkdir(parents=True, exist_ok=True)
    table, samples_file = folder / "table.tsv", folder / "samples.tsv"
    pd.DataFrame(values.T, names, ids).to_csv(table, sep="\t", index_label="feature")
    pd.DataFrame(sheet, ids).to_csv(samples_file, sep="\t", index_label="sample_id")
    return ["--table", str(table), "--samples", str(samples_file), *OPTIONS]
