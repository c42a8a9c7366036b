# /// script
# dependencies = ["mllabiome==0.2.0"]
# ///
"""A 200-tree forest and a ridge on 20 splits, in an environment of its own.

mllabiome's evaluation is always nested, so this asks for the least that it allows: one
transformation, one resolution, two inner folds, one process and no further stage.
"""

import sys

import mllabiome
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

sheet = mllabiome.Metadata(metadata_path="samples.tsv")
sweep = mllabiome.Sweep(
    mllabiome.Data("table.tsv", metadata=sheet, target_col="diagnosis", positive_class=sys.argv[1]),
    experiment_dir="out",
    resolutions=["raw"],
    count_transformations=["log10@joint"],
    learners=[
        ("random_forest", RandomForestClassifier(200, random_state=0)),
        ("logistic", make_pipeline(StandardScaler(), LogisticRegression(C=0.01))),
    ],
    evaluation=mllabiome.Evaluation(
        outer_folds=5, repeats=4, inner_folds=2, n_jobs=1, resource_sample_interval_s=10
    ),
)
mllabiome.evaluate(sweep)
scores = pd.read_parquet("out/results/outer_results.parquet")
assert len(scores) == 40 and scores["ok"].all()
scores.rename(columns={"learner": "model", "AUROC": "auc"}).to_csv("out/scores.tsv", sep="\t")
