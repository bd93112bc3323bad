// The keys of the query language.
#pragma once

#include <blackjack/search.hpp>

namespace blackjack {

/// One word of a query. It tests a game; a hand as it ended, in its box and round; or a moment of that hand.
struct Term {
    std::function<bool(const GameFile&, GameId)> on_game{};
    std::function<bool(const Round&, const TableBox&, const PlayerHand&)> on_hand{};
    std::function<bool(const Moment&)> on_moment{};
    bool is_about_action = false;
    bool is_about_shoe = false;
    bool is_about_grade = false;
    bool is_about_pair = false;  ///< Hands seldom end as pairs, so their decisions are searched too.
};

/// The test for one `key:value`. Throws Error for an unknown key or value.
Term make_term(std::string_view key, std::string_view value, Zone zone);
/// The same for a word that needs no key, such as `soft`, `yesterday` or a receipt. Nothing for any other.
std::optional<Term> term_without_key(std::string_view word, Zone zone);

bool looks_like_a_time(std::string_view word);
Term time_term(std::string_view value, Zone zone);

}  // namespace blackjack
