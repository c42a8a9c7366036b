"""The forest and the ridge on 20 splits, by `graphdx.compare`."""

import sys

import pandas as pd

import graphdx

table = pd.read_table("table.tsv", index_col=0).T
labels = pd.read_table("samples.tsv", index_col=0)["diagnosis"]
results = graphdx.compare(table, labels, case=sys.argv[1], models=["random_forest", "logistic"])
results.scores.to_csv("out/scores.tsv", sep="\t")
