#!/usr/bin/env bash
# check-deep.sh BUILD_FOLDER: the checks that are too slow for every commit. FUZZ_SECONDS is for each parser.
set -euo pipefail
build=$1
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
deep=$build-deep
export BLACKJACK_TEST_EFFORT=${BLACKJACK_TEST_EFFORT:-2} BLACKJACK_TEST_SEED=${BLACKJACK_TEST_SEED:-$RANDOM}
export ASAN_SYMBOLIZER_PATH=/usr/bin/llvm-symbolizer-19 UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS=suppressions=$here/leaks.txt:print_suppressions=0

echo '== Building with Clang, AddressSanitizer and UndefinedBehaviorSanitizer'
flags=(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS "-fsanitize=address,undefined,fuzzer-no-link"
  -fno-sanitize-recover=all "-fno-sanitize-coverage=trace-cmp,stack-depth")
cmake -S "$root" -B "$deep/clang" -G Ninja -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DBLACKJACK_WERROR=ON \
  -DCMAKE_CXX_FLAGS="${flags[*]}" >/dev/null
cmake --build "$deep/clang" --target blackjack-inspector blackjack-tests blackjack-fuzz

echo '== The same cards from both compilers'
for program in "$build/bin/blackjack" "$deep/clang/bin/blackjack"; do
  "$program" regress "$root/tests/logs" "$root/tests/fixtures" | tail -n 1
done

echo "== The tests under the sanitizers, with BLACKJACK_TEST_SEED=$BLACKJACK_TEST_SEED"
ctest --test-dir "$deep/clang" --output-on-failure --parallel "$(nproc)" --label-exclude packaging

echo '== The soak and the long waits, at full speed'
"$build/bin/blackjack-tests" '[deep]'

echo '== Fuzzing'
fuzzer=$deep/clang/bin/blackjack-fuzz
BLACKJACK_FUZZ_CORPUS=$deep/corpus "$fuzzer" 2>/dev/null
for corpus in "$deep"/corpus/*; do
  target=${corpus##*/}
  BLACKJACK_FUZZ_TARGET=$target "$fuzzer" "$corpus" -max_total_time="${FUZZ_SECONDS:-20}" -timeout=20 \
    -artifact_prefix="$deep/$target-" 2>"$deep/fuzz.log" || {
    tail -n 60 "$deep/fuzz.log"
    exit 1
  }
  echo "$target: $(tail -n 1 "$deep/fuzz.log")"
done

echo '== Breaking the rules'
"$here/mutations.sh" "$deep/mutations"
echo 'check-deep: passed'
