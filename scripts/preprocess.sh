#!/usr/bin/env bash
# Usage: preprocess.sh DATA WORK [prepare's options]
# DATA has SPLIT.source and SPLIT.target. Writes graphs to WORK/text, and fairseq's data to WORK/bin.
set -euo pipefail
data=$1 work=$2
mkdir -p "$work/text"
for split in train val test; do
  cp "$data/$split.source" "$data/$split.target" "$work/text/"
  bartgraphsumm annotate "$data/$split.source" -o "$work/$split.annotations.jsonl" --workers "${WORKERS:-1}"
  bartgraphsumm graph "$work/$split.annotations.jsonl" -o "$work/text/$split.graph"
done
bartgraphsumm prepare "$work/text" -o "$work/bin" "${@:3}"
