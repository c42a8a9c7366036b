# Both papers' methods on the public cohorts. See docs/atlas.md.
results: results/atlas

atlas:
  # cohorts: [crc, PRJEB15371_cd]
  rounds: 2
  # A changed model reruns only its group.
  models:
    # Those of `graphdx run` that are not networks, so that this is the stack which it gives.
    defaults: [svm, random_forest, extra_trees, xgboost, logistic, step_logistic, rank_logistic,
      gcda, stack]
    feature_graphs: [gcda-taxonomy, gcda-empty, gcda-shuffled]
    networks:
      - graphsage
      - no_graph
      - bagging_graphsage
      - bagging_no_graph
      - boosting_graphsage
      - boosting_no_graph
