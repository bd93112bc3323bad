#!/usr/bin/env bash
# build-release.sh COMMIT FOLDER: builds that commit's `blackjack` in the folder, and prints the program's path.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
program=$2/build/bin/blackjack
if [[ ! -x $program ]]; then
  mkdir -p "$2/source"
  git -C "$root" archive "$1" | tar -x -C "$2/source"
  cmake -S "$2/source" -B "$2/build" -DBLACKJACK_INSPECTOR=OFF -DBLACKJACK_TESTS=OFF >&2
  cmake --build "$2/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target blackjack >&2
fi
echo "$program"
