#!/usr/bin/env bash
# Usage: score.sh WORK [evaluate's options]
set -euo pipefail
source=$1/text/test.source references=$1/text/test.target
[ -f "$source" ] || source=$1/text/test.jsonl references=$1/text/test.jsonl
bartgraphsumm evaluate "$1/generate-test.txt" "$references" --source "$source" "${@:2}"
