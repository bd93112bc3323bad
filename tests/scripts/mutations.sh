#!/usr/bin/env bash
# mutations.sh WORK_FOLDER: breaks the engine's rules one at a time, and expects tests/logs to notice each.
set -euo pipefail
work=$1
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
rm -rf "$work/source"
mkdir -p "$work/source"
cp -rp "$root"/{CMakeLists.txt,cmake,docs,engine,store,schemas,tools} "$work/source"
find "$work/source/engine" -type f -exec touch {} +
cmake -S "$work/source" -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=None -DBLACKJACK_INSPECTOR=OFF \
  -DBLACKJACK_TESTS=OFF >/dev/null

regress() {
  cmake --build "$work/build" >/dev/null || return 2
  "$work/build/bin/blackjack" regress "$root/tests/logs" >"$work/report"
}

# mutate NAME FILE_IN_ENGINE SED_SCRIPT
mutate() {
  local status=0
  sed "$3" "$root/engine/$2" >"$work/source/engine/$2"
  regress || status=$?
  cp "$root/engine/$2" "$work/source/engine/$2"
  if ((status != 1)); then
    echo "NOT CAUGHT (status $status): $1"
    exit 1
  fi
  echo "caught: $1 ($(tail -n 1 "$work/report"))"
}

hand_rules=include/blackjack/play_rules.hpp
regress
mutate 'the dealer stands on 16' "$hand_rules" 's/total.value() < rules.stand_on/& - 1/'
mutate 'the cut is at 125' dealing/dealing.cpp 's/>= cut_position(state.rules())/& + 1/'
mutate 'the cut is at 123' dealing/dealing.cpp 's/dealt >= cut_position/dealt + 1 >= cut_position/'
mutate 'a natural is just 21, which the dealer may push' "$hand_rules" 's/&& hand.is_two_card_21()/& \&\& false/'
mutate 'a double wins one stake' "$hand_rules" 's/hand.doubled ? 2 : 1/1/'
mutate 'standing against a rival is final' rules/play_rules.cpp 's/hand.stood && table.dealer_stood/hand.stood/'
mutate 'a Charlie takes one card more' "$hand_rules" 's/cards >= static_cast/cards > static_cast/'
mutate 'early surrender is allowed against an ace' "$hand_rules" 's/up.rank() != Rank::ace/true/'
mutate 'a late surrender stands against a natural' rules/payouts.cpp 's/(!dealer_natural || /(true || /'
mutate 'a natural takes the doubled stake too' rules/payouts.cpp 's/ || box.hands\[0\].doubled//'
mutate 'the second split hand bears the loss' rules/payouts.cpp 's/index == 0 ?/index == 1 ?/'
mutate 'insurance calls for no second card' rules/play_rules.cpp 's/return box.insurance == Insurance::taken || /return /'
mutate 'the dealer plays against a natural' rules/play_rules.cpp 's/return !has_natural(rules, box) && /return /'
mutate 'a fair shoe is disclosed after every round' dealing/fair_shoes.cpp 's/ || !needs_new_shoe(state))/)/'
mutate 'a disclosure does not end its shoe' dealing/dealing.cpp 's/ || state.shoe.disclosed) return true/) return true/'
mutate 'a refill takes in the cards of other boxes' rules/table.cpp 's/for (const PlayerHand& hand : each.hands) cards/if (each.number == 1) &/'
mutate 'the dealer looks under a ten too' "$hand_rules" 's/Peek::ace && up.rank() == Rank::ace/Peek::ace/'
mutate 'the last chips of a balance cannot be staked' rules/play_rules.cpp 's/<= table.not_yet_staked/< table.not_yet_staked/'
mutate 'the look is forgotten when the hole card is drawn anew' dealing/move_dealing.cpp 's/has_looked ? /false ? /'
mutate 'a hole card takes no word before a refill' dealing/move_dealing.cpp 's/pick(draws, start.client_seed, 1);//'
