"""The default models' lead over the forest, and what a graph adds to the extra trees.

    uv run python benchmark/default_predictor.py models proximities co-abundance phylogeny taxonomy

It reads only the atlas's development half. docs/models.md has the result.
"""

from argparse import ArgumentParser

import pandas as pd
from predictor.graphs import GRAPHS, answers

import graphdx
from graphdx.atlas.benchmark.comparisons import FOREST, summary
from graphdx.core.config import shipped
from graphdx.core.metrics import main_score
from graphdx.core.rounds import split_in_round
from graphdx.data.public.catalogue import cohorts
from graphdx.data.public.loading import load_grouped
from graphdx.models.problem import pose
from graphdx.models.registry import model_named

# The defaults were chosen on the splits of seed 0.
SEED, TESTED = 1, 0.15
DEVELOPMENT = [name for name, c in cohorts().items() if c.counts and c.half == "development"]


def model_aucs(name: str, splits: int) -> pd.Series:
    cohort = load_grouped(name)
    members = [each for each in shipped("own_cohort")["models"] if model_named(each).in_stack]
    compared = graphdx.compare(
        pd.DataFrame(cohort.values, cohort.samples, cohort.features),
        pd.Series(cohort.labels, cohort.samples),
        groups=pd.Series(cohort.subjects, cohort.samples),
        taxonomy=pd.Series(cohort.annotations["lineage"], cohort.features),
        models=[*members, "stack"],
        splits=splits,
        seed=SEED,
        progress=False,
    )
    return compared.scores.groupby("model")["auc"].mean()


def graph_aucs(name: str, graph: str, splits: int) -> pd.Series:
    cohort, rows = load_grouped(name), []
    others = tuple(each for each in DEVELOPMENT if cohorts()[each].study != cohorts()[name].study)
    for number in range(splits):
        split = split_in_round(number, cohort.labels, cohort.subjects, TESTED, SEED).widened()
        given = answers(pose(cohort, split, SEED), graph, others)
        rows.append([main_score(cohort.target.subset(split.test), each) for each in given])
    return pd.DataFrame(rows, columns=["none", graph, "shuffled"]).mean()


def leads(part: str, splits: int) -> dict[str, pd.Series]:
    """Each has a difference in AUC for each cohort."""
    if part == "models":
        aucs = pd.DataFrame({name: model_aucs(name, splits) for name in DEVELOPMENT}).T
        pairs = [(model, FOREST) for model in aucs if model != FOREST]
    else:
        aucs = pd.DataFrame({name: graph_aucs(name, part, splits) for name in DEVELOPMENT}).T
        pairs = [(part, "none"), (part, "shuffled")]
    return {f"{first} less {second}": aucs[first] - aucs[second] for first, second in pairs}


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=["models", *GRAPHS])
    parser.add_argument("--splits", type=int, default=14)
    arguments = parser.parse_args()
    for part in arguments.parts:
        found = {key: summary(each, "auc") for key, each in leads(part, arguments.splits).items()}
        print(pd.DataFrame(found).T.round(4).to_string(), flush=True)
