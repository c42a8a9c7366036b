# A Slurm cluster. See docs/cluster.md. Each rule works out its own memory and run time.
executor: slurm
jobs: 100
retries: 2
rerun-incomplete: true
latency-wait: 60

# default-resources:
#   slurm_account: my_account
#   slurm_partition: my_partition

# What a GNN job asks for. On a cluster without GPUs, add `--resources gpu=0`.
set-resources:
  sweep_settings: &gnn
    gpu: 1
    # Where the cluster takes --gres and not --gpus, set `gpu: 0` and:
    # gres: "gpu:1"
    # slurm_partition: my_gpu_partition
  sweep_base_count: *gnn
  train_gnn: *gnn
  atlas_scores_gnn: *gnn

# The many short fits go several to a Slurm job, one after the other on one core.
cores: 1
groups:
  train: train
  save: save
group-components:
  train: 6
  save: 6
