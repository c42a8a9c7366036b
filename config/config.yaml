# The demo, and the defaults that every other config is merged into. See config/README.md.
results: results/demo
title: ""
seed: 0
splits: 4
block_size: 10
device: auto

datasets: [demo, demo_synthetic, demo_expression]
cohorts: {}
protocols: [leak_free, as_described]
models:
  - svm
  - mlp
  - random_forest
  - extra_trees
  - deep_forest
  - xgboost
  - logistic
  - step_logistic
  - rank_logistic
  - no_graph
  - gcn
  - graphsage
  - bagging_gcn
  - boosting_gcn
  - bagging_graphsage
  - boosting_graphsage
  - gcda
  - gcda_quadratic
  - rda
  - linear_svm
  - lp_svm
  - nb_svm
  - stack

# The datasets that each study draws on; an empty list leaves the study out.
studies:
  boosting_graphsage: [demo, demo_synthetic]
  leak_audit: [demo]
  gcda: [demo_expression, demo_two_graphs]
  diagnostics: [demo]
  saved_models: [demo]

# Further runs for the study `boosting_graphsage`. See docs/methods.md#readings and
# docs/data.md#synthetic-cohorts.
boosting_graphsage:
  splits: 2
  readings:
    - {name: 100_epochs, gnn: {gcn_epochs: 100}, models: [gcn], label_blind: [gcn]}
  permuted: [svm]
  trained_on_synthetic: [svm]

# With any models, the run is the benchmark on public cohorts instead. See config/atlas.yaml.
atlas:
  cohorts: []
  rounds: 1
  models: {}

features:
  transform: log
  max_features: 5000

synthetic_scale: 1.5
permutations: 199
specificity: null
panel: 0

sweeps:
  distances: [cosine, manhattan, euclidean]
  perc_val: [5, 10, 15, 20, 25]
  layers: [2, 3, 4, 5]
  first_fanouts: [10, 25, 50, 75]
  second_fanouts: [5, 10, 25, 50]
  base_counts: [5, 10, 15, 20, 25, 30, 35, 40]

gnn:
  engine: stacked
  precision: auto
  hidden: 32
  epochs: 20
  gcn_epochs: 50
  learning_rate: 0.005
  weight_decay: 0
