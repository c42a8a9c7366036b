"""What `--disease` gains and risks, with each public cohort in turn as the user's.

python benchmark/with_atlas.py FOLDER [--parts accuracy shuffled recognition]

FOLDER keeps the results, and the predictions of the stack's members: empty it when they change.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from borrowing.recognising import own_recognitions, recognitions
from borrowing.trials import FEW, Trial
from threadpoolctl import threadpool_limits

from graphdx.core.files import write_tsv
from graphdx.data.public.catalogue import cohorts
from graphdx.evaluation.public.consulting import Consultation

CRC = [name for name, each in cohorts().items() if (each.disease, each.source) == ("crc", "cmd3")]
OTHERS = [name for name, each in cohorts().items() if each.counts and each.disease != "crc"]
# The diseases with the most studies, and those that carry over best.
WRONG = ("crc", "ibd", "t2d", "pd")
SHUFFLES = 3


def _consultations(trial: Trial) -> dict[str, Consultation]:
    """For its own disease and the wrong ones. Recognition is the same for all."""
    own = cohorts()[trial.name].disease
    akin = {own, "ibd"} if own in ("cd", "uc") else {own, "crc"} if own == "adenoma" else {own}
    first = Consultation(trial.cohort, own)
    wrong = {key: Consultation(trial.cohort, key) for key in WRONG if key not in akin}
    for each in wrong.values():
        vars(each)["left_out"] = first.left_out
    return {own: first} | wrong


def accuracy(folder: Path) -> Iterator[dict[str, Any]]:
    for name in (*CRC, *OTHERS):
        entry = cohorts()[name]
        trials = {"Other diseases": Trial(name, 7, folder)}
        if name in CRC:
            trials = {"CRC": Trial(name, 20, folder), f"CRC, {FEW}": Trial(name, 10, folder, True)}
        consultations = _consultations(next(iter(trials.values())))
        for group, trial in trials.items():
            for key, consultation in consultations.items():
                if found := trial.borrowing(consultation):
                    about = {
                        "cohorts": group,
                        "named": "right" if key == entry.disease else "wrong",
                    }
                    yield about | {"cohort": name, "half": entry.half, "disease": key} | found


def shuffled(folder: Path) -> Iterator[dict[str, Any]]:
    for name in CRC:
        trials = [Trial(name, 7, folder, shuffle=seed + 1) for seed in range(SHUFFLES)]
        consultation = Consultation(trials[0].cohort, "crc")  # the public score reads no label
        for trial in trials:
            about = {"cohorts": "CRC, shuffled", "named": "right", "disease": "crc"}
            yield about | {"cohort": name} | trial.borrowing(consultation)


def _means(rows: pd.DataFrame) -> pd.DataFrame:
    """A cohort is the unit."""
    rows = rows.assign(
        over_forest=rows["with_atlas"] - rows["forest"],
        over_stack=rows["with_atlas"] - rows["stack"],
    )
    means = (
        rows.groupby(["cohorts", "named", "cohort"]).mean(numeric_only=True).groupby(level=[0, 1])
    )
    errors = means[["with_atlas", "over_forest", "over_stack"]].sem().add_suffix("_se")
    return means.size().to_frame("n").join([means.mean(), errors])


def _found(rows: pd.DataFrame) -> pd.DataFrame:
    counts = rows.assign(cohort=1, twin=rows["twin"] != "", false=rows["false"] != "")
    return counts.groupby("form", sort=False).sum()


PARTS = {
    "accuracy": (accuracy, _means),
    "shuffled": (shuffled, _means),
    "recognition": (lambda _: [*recognitions(), *own_recognitions()], _found),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    for part in options.parts:
        measure, summarise = PARTS[part]
        with threadpool_limits(1):
            table = pd.DataFrame(measure(options.folder))
        write_tsv(table, options.folder / f"{part}.tsv")
        print(summarise(table).round(4).to_string(), flush=True)
