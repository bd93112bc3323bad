// Generators for RapidCheck's properties.
#pragma once

#include <blackjack/rules.hpp>
#include <rapidcheck.h>

namespace blackjack::test {

inline int any_from(int lowest, int highest) { return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1)); }
inline bool any_flag() { return any_from(0, 1) == 1; }

inline Rules any_rules() {
    // Small shoes dealt deep are where refills happen, so they are favoured.
    Rules rules{.decks = any_flag() ? 1 : any_from(1, 8),
                .penetration = any_flag() ? 95 : any_from(0, 95),
                .stand_on = any_flag() ? 17 : any_from(12, 21),
                .betting = any_flag()};
    if (any_from(0, 3) == 0) {
        rules.opponent = Opponent::rival;
        return rules;
    }
    rules.hit_soft_17 = rules.stand_on == 17 && any_flag();
    rules.natural_pays = {
        Money{any_flag() ? 10 * any_from(10, 30) : 5 * any_from(20, 60) - (any_from(0, 9) == 9 ? 1 : 0)}};
    rules.natural_pays.on_one_chip = std::max(rules.natural_pays.on_one_chip, one_chip);
    const int lowest_double = any_from(4, 12);
    const std::array doublings{Doubling::none, Doubling::any, Doubling{9, 11},
                               Doubling{lowest_double, any_from(lowest_double, 20)}};
    rules.doubling = doublings.at(static_cast<std::size_t>(any_from(0, 3)));
    rules.split_by = static_cast<SplitBy>(any_from(0, 1));
    rules.max_hands = any_from(1, 4);
    for (bool* flag : {&rules.double_after_split, &rules.resplit_aces, &rules.hit_split_aces, &rules.surrender,
                       &rules.insurance, &rules.stand_on_21}) {
        *flag = any_flag();
    }
    rules.hole_card = any_flag();
    rules.peek = static_cast<Peek>(rules.hole_card ? any_from(0, 2) : 0);
    rules.original_bets_only = (!rules.hole_card || rules.peek != Peek::all) && any_flag();
    rules.early_surrender = static_cast<EarlySurrender>(rules.hole_card ? 0 : any_from(0, 2));
    rules.charlie = any_flag() ? 0 : any_from(5, 7);
    const int most_hands_in_all = rules.decks == 1 ? 10 : 21;
    rules.boxes = any_flag() ? 1
                             : any_from(2, rules.decks > 2 ? most_boxes
                                                           : std::min(most_boxes, most_hands_in_all / rules.max_hands));
    return rules;
}

}  // namespace blackjack::test
