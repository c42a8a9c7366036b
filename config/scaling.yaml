# How time and memory grow with samples and features: see benchmarks/ in the run's folder.
results: results/scaling
splits: 1

datasets: [ibd_sized, tenfold_samples, tenfold_features]
protocols: [leak_free]
models: [svm, random_forest, xgboost, logistic, gcda, graphsage, bagging_graphsage, boosting_graphsage]

studies:
  diagnostics: [ibd_sized, tenfold_samples, tenfold_features]
  saved_models: [ibd_sized, tenfold_samples, tenfold_features]
