#!/usr/bin/env bash
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=16
#SBATCH --requeue
# Usage: sbatch slurm.sh CONFIG [run's options and KEY=VALUE settings]
# Training spans the nodes, which must share the run's folder. A requeued job goes on where it stopped.
set -euo pipefail
gpus=$SLURM_GPUS_ON_NODE
head=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)
torchrun="torchrun, --nnodes=$SLURM_NNODES, --nproc-per-node=$gpus, --rdzv-backend=c10d, --rdzv-id=$SLURM_JOB_ID"
bartgraphsumm run "$@" "train.processes=$((SLURM_NNODES * gpus))" \
  "train.launcher=[srun, $torchrun, '--rdzv-endpoint=$head:29500', --no-python]" \
  "generate.devices=[$(seq -s, -f "'cuda:%g'" 0 $((gpus - 1)))]"
