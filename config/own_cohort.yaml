# Your own cohort: copy this file and edit `cohorts`. `graphdx run` uses the other settings here.
# A cohort's keys are the command's options: see docs/own-data.md.
results: results/cohort
splits: 20
block_size: 20  # splits per job; lower it to spread a large cohort over many cores

cohorts:
  cohort:
    table: table.tsv
    samples: samples.tsv
    label: diagnosis
    case: [disease]
    # group: subject
    # cohort: study
    # site: body_site
    # covariates: [age, sex]
    # disease: crc

datasets: [cohort]
protocols: [leak_free]
models:
  - svm
  - random_forest
  - extra_trees
  - xgboost
  - logistic
  - step_logistic
  - rank_logistic
  - gcda
  - no_graph
  - graphsage
  - bagging_graphsage
  - boosting_graphsage
  - stack

studies:
  diagnostics: [cohort]
  saved_models: [cohort]
