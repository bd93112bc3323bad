#!/usr/bin/env bash
# check-deep.sh BUILD_FOLDER [PART...]: the checks that are too slow for every commit; all of them unless some are named.
set -euo pipefail
build=$1
shift
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
deep=$build-deep
export BLACKJACK_TEST_EFFORT=${BLACKJACK_TEST_EFFORT:-2} BLACKJACK_TEST_SEED=${BLACKJACK_TEST_SEED:-$RANDOM}
export ASAN_SYMBOLIZER_PATH=/usr/bin/llvm-symbolizer-19 UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS=suppressions=$here/leaks.txt:print_suppressions=0
export FUZZ_SECONDS=${FUZZ_SECONDS:-120}

build_with_sanitizers() {
  local flags=(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS "-fsanitize=address,undefined,fuzzer-no-link"
    -fno-sanitize-recover=all "-fno-sanitize-coverage=trace-cmp,stack-depth")
  cmake -S "$root" -B "$deep/clang" -G Ninja -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
    -DBLACKJACK_WERROR=ON -DCMAKE_CXX_FLAGS="${flags[*]}" >/dev/null
  cmake --build "$deep/clang" --parallel "$(nproc)" --target "$@"
}

check_analyser() {
  echo "== Clang's static analyser"
  cmake -S "$root" -B "$deep/analyser" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DBLACKJACK_PYTHON=ON \
    -DPython_EXECUTABLE="$build/python-env/bin/python" >/dev/null
  find "$root"/{engine,store,tools,inspector} -name '*.cpp' -print0 |
    xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p "$deep/analyser" --quiet --extra-arg=-w --extra-arg=-fno-caret-diagnostics \
      --checks='-*,clang-analyzer-*,-clang-analyzer-optin.*'
}

check_sanitizers() {
  echo '== Building with Clang, AddressSanitizer and UndefinedBehaviorSanitizer'
  build_with_sanitizers blackjack-inspector blackjack-tests

  echo '== The same cards from both compilers'
  for program in "$build/bin/blackjack" "$deep/clang/bin/blackjack"; do
    "$program" regress "$root/tests/logs" "$root"/tests/fixtures/*/*.{db,jsonl} | tail -n 1
  done

  echo "== The tests under the sanitizers, with BLACKJACK_TEST_SEED=$BLACKJACK_TEST_SEED"
  ctest --test-dir "$deep/clang" --output-on-failure --parallel "$(nproc)" --label-exclude packaging
}

check_soak() {
  echo '== The soak and the long waits, at full speed'
  "$build/bin/blackjack-tests" '[deep]'
}

fuzz_one() {
  local deep=$1 target=$2
  local log=$deep/fuzz-$target.log
  BLACKJACK_FUZZ_TARGET=$target "$deep/clang/bin/blackjack-fuzz" "$deep/corpus/$target" -max_total_time="$FUZZ_SECONDS" \
    -timeout=20 -artifact_prefix="$deep/$target-" 2>"$log" || {
    tail -n 60 "$log"
    return 1
  }
  echo "$target: $(tail -n 1 "$log")"
}

check_fuzz() {
  echo "== Fuzzing each parser for $FUZZ_SECONDS seconds"
  build_with_sanitizers blackjack-fuzz
  BLACKJACK_FUZZ_CORPUS=$deep/corpus "$deep/clang/bin/blackjack-fuzz" 2>/dev/null
  export -f fuzz_one
  find "$deep/corpus" -mindepth 1 -maxdepth 1 -printf '%f\0' |
    xargs -0 -n 1 -P "$(nproc)" bash -c 'fuzz_one "$@"' fuzz "$deep"
}

check_mutations() {
  echo '== Breaking the rules'
  "$here/mutations.sh" "$deep/mutations"
}

all_parts=(analyser sanitizers soak fuzz mutations)
parts=("${@:-${all_parts[@]}}")
for part in "${parts[@]}"; do
  [[ " ${all_parts[*]} " == *" $part "* ]] || {
    echo "check-deep: there is no part '$part': choose among ${all_parts[*]}" >&2
    exit 2
  }
done
for part in "${parts[@]}"; do "check_$part"; done
echo "check-deep: passed ${parts[*]}"
