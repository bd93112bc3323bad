#!/usr/bin/env bash
# mutations.sh WORK_FOLDER: breaks the engine's rules one at a time, and expects tests/logs to notice each.
set -euo pipefail
work=$1
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
rm -rf "$work/source"
mkdir -p "$work/source"
cp -rp "$root"/{CMakeLists.txt,cmake,docs,engine,store,schemas,tools} "$work/source"
touch "$work/source"/engine/rules/*
cmake -S "$work/source" -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=None -DBLACKJACK_INSPECTOR=OFF \
  -DBLACKJACK_TESTS=OFF >/dev/null

regress() {
  cmake --build "$work/build" >/dev/null || return 2
  "$work/build/bin/blackjack" regress "$root/tests/logs" >"$work/report"
}

# mutate NAME FILE SED_SCRIPT
mutate() {
  local status=0
  sed "$3" "$root/engine/rules/$2" >"$work/source/engine/rules/$2"
  regress || status=$?
  cp "$root/engine/rules/$2" "$work/source/engine/rules/$2"
  if ((status != 1)); then
    echo "NOT CAUGHT (status $status): $1"
    exit 1
  fi
  echo "caught: $1 ($(tail -n 1 "$work/report"))"
}

regress
mutate 'the dealer stands on 16' play_rules.hpp 's/total.value() < rules.stand_on/& - 1/'
mutate 'the cut is at 125' decide.cpp 's/>= cut_position(state.rules())/& + 1/'
mutate 'the cut is at 123' decide.cpp 's/dealt >= cut_position/dealt + 1 >= cut_position/'
mutate 'a natural is just 21, which the dealer may push' play_rules.hpp 's/&& hand.is_two_card_21()/& \&\& false/'
mutate 'a double wins one stake' play_rules.cpp 's/hand.doubled ? 2 : 1/1/'
mutate 'standing against a rival is final' play_rules.cpp 's/hand.stood && table.dealer_stood/hand.stood/'
