#!/usr/bin/env bash
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=16
#SBATCH --requeue
# Usage: sbatch slurm.sh CONFIG [run's options and KEY=VALUE settings]
# Training spans the nodes, which must share the run's folder. A requeued job goes on where it stopped.
set -euo pipefail
gpus=${SLURM_GPUS_ON_NODE:-0}
per_node=1 devices=cpu
[ "$gpus" -eq 0 ] || per_node=$gpus devices=$(seq -s, -f "'cuda:%g'" 0 $((gpus - 1)))
head=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)
# In Slurm 22.05 to 23.02, srun does not inherit the job's --cpus-per-task.
srun="srun, --cpus-per-task=${SLURM_CPUS_PER_TASK:-1}"
torchrun="torchrun, --nnodes=$SLURM_NNODES, --nproc-per-node=$per_node, --rdzv-backend=c10d, --rdzv-id=$SLURM_JOB_ID"
bartgraphsumm run "$@" "train.processes=$((SLURM_NNODES * per_node))" \
  "train.launcher=[$srun, $torchrun, '--rdzv-endpoint=$head:29500', --no-python]" \
  "generate.devices=[$devices]"
