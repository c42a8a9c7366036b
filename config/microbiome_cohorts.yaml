# The models that `graphdx run` uses by default, on nine public microbiome cohorts.
results: results/microbiome_cohorts
splits: 20

datasets: [ibd, crc, cirrhosis, colorectal, ibd_metahit, obesity, t2d, wt2d, crc_six_cohorts]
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
