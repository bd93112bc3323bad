// Cards, actions and outcomes as other programs write them. Each throws Error for what it cannot read.
#pragma once

#include <string_view>
#include <vector>

#include <blackjack/foreign_hands.hpp>

namespace blackjack {

/// "T 6 K", "[10, 6, 11]", "C9 SK", "Nine of Clubs, King of Spades"
std::vector<CardPattern> parse_foreign_cards(std::string_view text);
/// With `|` between the hands, or as a list of lists.
std::vector<std::vector<CardPattern>> parse_foreign_hands(std::string_view text);
/// "pds", "hit, stand", "[['P', 'S'], ['S']]"
std::vector<Action> parse_foreign_actions(std::string_view text);

/// "win", "Player Wins", "blackjack", "bust", "-1.5"
ClaimedResult parse_foreign_outcome(std::string_view text);
/// Nothing for a word that is no reason we know: the column may be somebody's notes.
std::optional<Reason> parse_foreign_reason(std::string_view text);

}  // namespace blackjack
