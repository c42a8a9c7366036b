# One machine with NVIDIA cards: as many GNN jobs at once as it has cards. See docs/cluster.md.
__use_yte__: true
__definitions__:
  - from graphdx.pipeline.gpus import cards

cores: all
rerun-incomplete: true
resources:
  # Never 0: without a card the first GNN job fails, and none falls back to the CPU.
  gpu: ?max(1, len(cards()))
