# One machine with NVIDIA GPUs: as many GNN jobs at once as it has GPUs. See docs/cluster.md.
__use_yte__: true
__definitions__:
  - from graphdx.workflow.gpus import visible_gpus

cores: all
rerun-incomplete: true
resources:
  # Never 0: without a GPU the run stops, and no job falls back to the CPU.
  gpu: ?max(1, len(visible_gpus()))
