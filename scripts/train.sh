#!/usr/bin/env bash
# Usage: [ARCH=...] [START=...] train.sh WORK [fairseq-train's options]
# Trains on every visible GPU (see CUDA_VISIBLE_DEVICES) with the paper's settings and total batch.
# Run it again to resume.
set -euo pipefail
work=$1 arch=${ARCH:-bart_large_long_graph}
[ -f "$work/$arch.pt" ] || bartgraphsumm convert "${START:-facebook/bart-large}" -o "$work/$arch.pt" --arch "$arch"
# The paper's four GPUs read four batches each for an update.
batch=(--batches-per-update 16)
[[ " ${*:2}" != *" --update-freq"* ]] || batch=(--update-freq 1)
fairseq-train "$work/bin" --user-dir "$(bartgraphsumm user-dir)" --task long_summarization \
  --arch "$arch" --finetune-from-model "$work/$arch.pt" --save-dir "$work/checkpoints" --no-epoch-checkpoints \
  --criterion label_smoothed_cross_entropy --label-smoothing 0.1 \
  --optimizer adam --adam-betas '(0.9, 0.999)' --weight-decay 0.01 --clip-norm 0.1 \
  --lr 2e-5 --lr-scheduler polynomial_decay --warmup-updates 500 \
  --max-tokens 1500 --required-batch-size-multiple 1 "${batch[@]}" --max-epoch 8 \
  --ddp-backend legacy_ddp ${PRECISION---fp16} "${@:2}"
