#include "blackjack/card.hpp"

#include <array>
#include <string>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/text/text.hpp"
#include "engine/wording/notation.hpp"

namespace blackjack {
namespace {

constexpr std::string_view rank_letters = "A23456789TJQK";
constexpr std::string_view suit_letters = "SHDC";

// Each name ends in a NUL, so that it can be handed to C libraries without a copy.
constexpr auto card_names = [] {
    std::array<std::array<std::array<char, 3>, rank_count>, suit_count> names{};
    for (std::size_t suit = 0; suit < suit_count; ++suit) {
        for (std::size_t rank = 0; rank < rank_count; ++rank)
            names[suit][rank] = {rank_letters[rank], suit_letters[suit]};
    }
    return names;
}();

std::optional<CardPattern> pattern_from_letters(std::string_view letters) {
    if (letters.empty() || letters.size() > 2) return std::nullopt;
    const auto* const rank = std::ranges::find(rank_letters, letters[0]);
    if (rank == rank_letters.end()) return std::nullopt;
    CardPattern pattern{static_cast<Rank>(rank - rank_letters.begin() + 1), std::nullopt};
    if (letters.size() == 1) return pattern;
    const auto* const suit = std::ranges::find(suit_letters, letters[1]);
    if (suit == suit_letters.end()) return std::nullopt;
    pattern.suit = static_cast<Suit>(suit - suit_letters.begin());
    return pattern;
}

std::string as_letters(std::string_view typed) {
    constexpr std::string_view emoji_style = "\uFE0F";  // phones put it after a suit symbol
    std::string letters = replace_all(upper_case(typed), emoji_style, "");
    for (std::size_t suit = 0; suit < suit_count; ++suit) {
        letters = replace_all(letters, symbol(static_cast<Suit>(suit)), suit_letters.substr(suit, 1));
    }
    return letters.starts_with("10") ? "T" + letters.substr(2) : letters;
}

}  // namespace

std::string_view name(Card card) {
    return {card_names[static_cast<std::size_t>(card.suit())][static_cast<std::size_t>(card.rank()) - 1].data(), 2};
}

std::optional<Card> card_from_name(std::string_view text) {
    const auto pattern = pattern_from_letters(text);
    if (!pattern || !pattern->suit) return std::nullopt;
    return Card(pattern->rank, *pattern->suit);
}

std::vector<CardPattern> parse_cards(std::string_view text) {
    std::vector<CardPattern> cards;
    for (const std::string_view word : split(text, " ,\t\r\n")) {
        const auto pattern = pattern_from_letters(as_letters(word));
        if (!pattern) {
            throw Error(
                fmt::format("unknown card {}: write a rank (A 2-9 T J Q K) and, if you like, a suit (S H D C), "
                            "with spaces between cards",
                            quote(word)));
        }
        cards.push_back(*pattern);
    }
    return cards;
}

}  // namespace blackjack
