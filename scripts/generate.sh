#!/usr/bin/env bash
# Usage: generate.sh WORK [fairseq-generate's options]
set -euo pipefail
work=$1
fairseq-generate "$work/bin" --user-dir "$(bartgraphsumm user-dir)" --task long_summarization \
  --path "$work/checkpoints/checkpoint_best.pt" --results-path "$work" --batch-size 8 \
  --beam 4 --lenpen 2 --min-len 50 --max-len-b 500 --no-repeat-ngram-size 3 "${@:2}"
