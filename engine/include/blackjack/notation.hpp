// How cards, totals, actions and money are written for people, and read back.
#pragma once

#include <blackjack/table.hpp>

namespace blackjack {

/// Turns a card into text; the front ends choose letters, symbols or colour.
using CardStyle = std::string (*)(Card);

std::string_view symbol(Suit suit);
std::string_view label(Rank rank);    ///< "10", "K"
std::string with_letters(Card card);  ///< "TH"
std::string with_symbol(Card card);   ///< "10♥"
std::string cards_text(std::span<const Card> cards, CardStyle style = with_letters);
constexpr bool is_red(Suit suit) { return suit == Suit::hearts || suit == Suit::diamonds; }

/// "A", "10", "t", "Queen", "nine"
std::optional<Rank> parse_rank(std::string_view text);

/// "16", "soft 17"
std::string total_text(Total total);
/// Of a range: "9 to 11", "10 or 11", "11"
std::string totals_text(Doubling doubling);

/// Each of a box's hands in turn, with " | " between them. A hand that is not settled is "open".
std::string hands_text(const TableBox& box, CardStyle style = with_letters);
std::string outcomes_text(const TableBox& box);
std::string reasons_text(const TableBox& box);

char letter(Action action);
std::vector<Action> to_list(ActionSet actions);
/// "hit, stand or double"
std::string choices_text(ActionSet actions);
/// One letter or word, in any case.
std::optional<Action> parse_action(std::string_view text);
/// "hhs" or "hit, hit, stand". Throws Error for anything else.
std::vector<Action> parse_actions(std::string_view text);

/// Takes the other words that people use too, such as "loss" and "tie".
std::optional<Outcome> parse_outcome(std::string_view text);

/// In chips: "12", "1.50"
std::string money_text(Money money);
/// "+12", "-1.50", "0"
std::string signed_money_text(Money money);
/// A card counter's: "+3", "-0.5", "0"
std::string card_count_text(double count);

}  // namespace blackjack
