// What a game may start from.
#include <blackjack/game.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

constexpr std::size_t longest_seed = 256;

void validate_cards(const Setup& setup) {
    if (setup.house && (!setup.seed.empty() || !setup.stacked.empty() || setup.origin))
        throw Error("a fair game has no seed, stacked cards or origin");
    if (!setup.house && (setup.seed.empty() || setup.seed.size() > longest_seed || !is_utf8(setup.seed)))
        throw Error(fmt::format("a seed is UTF-8 text of 1 to {} bytes", longest_seed));
    if (setup.stacked.empty()) return;

    std::vector<CardPattern> stacked;
    stacked.reserve(setup.stacked.size());
    for (const Card card : setup.stacked) stacked.push_back({card.rank(), card.suit()});
    pick_cards(stacked, setup.rules.decks);
}

void validate_limits(const Setup& setup) {
    const auto& [bankroll, min_bet, max_bet] = setup.limits;
    for (const auto& bet : {min_bet, max_bet}) {
        if (!bet) continue;
        if (!setup.rules.betting) throw Error("a minimum or maximum bet needs betting=true");
        if (!is_whole_chips(*bet) || *bet < one_chip || *bet > one_chip * largest_bet_in_chips)
            throw Error("a minimum or maximum bet is whole chips, from 1 to " + with_commas(largest_bet_in_chips));
    }
    if (min_bet && max_bet && min_bet > max_bet)
        throw Error(fmt::format("the minimum bet of {} is above the maximum of {}", money_text(*min_bet),
                                money_text(*max_bet)));
    if (!bankroll) return;
    // An excerpt, which is always stacked, has a balance for its bankroll: what was won may be any amount.
    const bool is_sound = setup.stacked.empty()
                              ? is_whole_chips(*bankroll) && *bankroll <= one_chip * largest_bankroll_in_chips
                              : bankroll->hundredths <= largest_number / 2;
    if (!is_sound || *bankroll < one_chip)
        throw Error("a bankroll is whole chips, from 1 to " + with_commas(largest_bankroll_in_chips));
}

}  // namespace

void validate_table(const Setup& setup) {
    validate(setup.rules);
    validate_limits(setup);
    if (setup.own_box && (*setup.own_box < 1 || *setup.own_box > setup.rules.boxes))
        throw Error(fmt::format("the player's box cannot be {}: the rules have {}", *setup.own_box,
                                boxes_text(setup.rules.boxes)));
    const std::string& label = setup.label;
    if (label.size() > longest_label || !is_utf8(label) || has_control(label) || has_noncharacter(label))
        throw Error(fmt::format("a label is UTF-8 text of 1 to {} bytes, without control characters or noncharacters",
                                longest_label));
}

void validate(const Setup& setup) {
    validate_table(setup);
    validate_cards(setup);
    if (setup.player && !setup.is_dealt(Dealt::by_move)) throw Error("only a fair game has a player who signs");
    if (setup.player && setup.own_box) throw Error("a player who signs has every box, and so no box of their own");
}

}  // namespace blackjack
