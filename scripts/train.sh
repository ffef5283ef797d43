#!/usr/bin/env bash
# Usage: [ARCH=...] [START=...] train.sh WORK [fairseq-train's options]
# Trains on every visible GPU (see CUDA_VISIBLE_DEVICES) with the paper's settings. Run it again to resume.
set -euo pipefail
work=$1 arch=${ARCH:-bart_large_long_graph}
[ -f "$work/$arch.pt" ] || bartgraphsumm convert "${START:-facebook/bart-large}" -o "$work/$arch.pt" --arch "$arch"
fairseq-train "$work/bin" --user-dir "$(bartgraphsumm user-dir)" --task long_summarization \
  --arch "$arch" --finetune-from-model "$work/$arch.pt" --save-dir "$work/checkpoints" --no-epoch-checkpoints \
  --criterion label_smoothed_cross_entropy --label-smoothing 0.1 \
  --optimizer adam --adam-betas '(0.9, 0.999)' --weight-decay 0.01 --clip-norm 0.1 \
  --lr 2e-5 --lr-scheduler polynomial_decay --warmup-updates 500 --total-num-update 20000 \
  --max-tokens 1500 --required-batch-size-multiple 1 --update-freq 4 --max-epoch 8 \
  --ddp-backend legacy_ddp ${PRECISION---fp16} "${@:2}"
