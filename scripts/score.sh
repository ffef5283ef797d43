#!/usr/bin/env bash
# Usage: score.sh WORK [evaluate's options]
set -euo pipefail
bartgraphsumm evaluate "$1/generate-test.txt" "$1/text/test.target" --source "$1/text/test.source" "${@:2}"
