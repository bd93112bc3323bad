#!/usr/bin/env bash
# lint.sh BUILD_FOLDER [FILE...]: every linter over the whole project, or clang-tidy over just those files.
set -euo pipefail
build=$1
shift
python=$build/python-env/bin/python
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# Clang cannot read GCC's precompiled headers, and without them a missing #include shows.
cmake -S . -B "$build/lint" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DBLACKJACK_PYTHON=ON \
  -DPython_EXECUTABLE="$python" >/dev/null

files() { find .ci docs engine inspector store tests tools -type f "$@" -print0; }
tidy() {
  # The flags are GCC's, and Catch2's __COUNTER__ counts as a C2y extension.
  xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p "$build/lint" --quiet --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Wno-ignored-optimization-argument --extra-arg=-Wno-c2y-extensions --extra-arg=-fno-caret-diagnostics
}

if (($# > 0)); then
  printf '%s\0' "$@" | tidy
  exit
fi
files -name '*.[ch]pp' | xargs -0 clang-format-19 --dry-run --Werror
files \( -name '*.sh' -o -name '*.bash' -o -name run \) | xargs -0 shellcheck run
/usr/bin/python3 tests/scripts/layers.py
files -name '*.py' | xargs -0 /usr/bin/python3 -m flake8
PYTHONPATH='' "$python" -m mypy --strict --cache-dir "$build/mypy" docs/examples tests/scripts/layers.py \
  tools/python/blackjack
tests/scripts/lint-web.sh "$build"
files -name '*.cpp' | tidy
echo 'lint: clean'
