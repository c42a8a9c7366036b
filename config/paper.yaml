# Both papers on the real data. Add `--config splits=20` for a shorter run.
results: results/paper
splits: 100
block_size: 50

datasets: [ibd, crc, ibd_synthetic, crc_synthetic, colon, prostate, lung]

studies:
  boosting_graphsage: [ibd, crc, ibd_synthetic, crc_synthetic]
  leak_audit: [ibd, crc]
  gcda:
    - one_graph_50
    - one_graph_100
    - one_graph_200
    - two_graphs_50
    - two_graphs_100
    - two_graphs_200
    - one_graph_5000
    - colon
    - lung
    - prostate
    - lung_extended
    - prostate_extended
  diagnostics: [ibd, crc]
  saved_models: []
