#!/usr/bin/env bash
# Usage: [WORKERS=N] preprocess.sh DATA WORK [prepare's options]
# DATA is a corpus as it was downloaded. Writes its splits and graphs to WORK/text, and fairseq's data to WORK/bin.
set -euo pipefail
data=$1 work=$2
bartgraphsumm splits "$data" -o "$work/text"
for split in train val test; do
  for source in "$work/text/$split".{source,jsonl}; do
    [ -f "$source" ] || continue
    bartgraphsumm annotate "$source" -o "$work/$split.annotations.jsonl" --workers "${WORKERS:-1}"
    bartgraphsumm graph "$work/$split.annotations.jsonl" -o "$work/text/$split.graph"
  done
done
bartgraphsumm prepare "$work/text" -o "$work/bin" "${@:3}"
