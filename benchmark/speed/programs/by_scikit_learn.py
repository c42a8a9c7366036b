"""What a user would write: a forest of so many trees on 20 splits, and perhaps an untuned ridge."""

import sys

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

trees, *further, case = sys.argv[1:]
table = pd.read_table("table.tsv", index_col=0).T
cases = pd.read_table("samples.tsv", index_col=0)["diagnosis"][table.index] == case
logs = np.log10(table.div(table.sum(axis=1), axis=0).to_numpy() + 1e-6)
models = {
    "random_forest": RandomForestClassifier(int(trees), random_state=0),
    "logistic": make_pipeline(StandardScaler(), LogisticRegression(C=0.01)),
}
splits = StratifiedShuffleSplit(20, test_size=0.15, random_state=0)
aucs = {
    name: cross_val_score(models[name], logs, cases, cv=splits, scoring="roc_auc")
    for name in ("random_forest", *further)
}
pd.DataFrame(aucs).melt(var_name="model", value_name="auc").to_csv("out/scores.tsv", sep="\t")
