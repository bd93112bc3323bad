#!/usr/bin/env bash
# record-calls.sh PROGRAM_FOLDER CALLS: makes each call with a release's programs, and prints the list with its answers.
# tests/cases/README.md has the format.
set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATH=$(realpath "$1"):$PATH
calls=$(grep -E '^(status|json|bytes): ' "$2")
export ROOT SOURCE_DATE_EPOCH=1700000000
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/work"
cd "$scratch/work"

while IFS= read -r call; do
  status=0
  bash -c "${call#*: }" </dev/null >../output 2>/dev/null || status=$?
  printf '%s\n' "$call"
  if [[ $call != status:* ]]; then sed 's/^/  /' ../output; fi
  printf 'exit %s\n\n' "$status"
done <<<"$calls"
