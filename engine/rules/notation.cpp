#include <cstdlib>

#include <blackjack/error.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

constexpr std::string_view action_letters = "hsdprin";

template <typename Text>
std::string for_each_hand(const TableBox& box, Text text) {
    std::string joined;
    for (const PlayerHand& hand : box.hands) joined.append(joined.empty() ? "" : " | ").append(text(hand));
    return joined;
}

std::string as_letters(std::string_view typed) {
    constexpr std::string_view emoji_style = "\uFE0F";  // phones put it after a suit symbol
    std::string letters = replace_all(upper_case(typed), emoji_style, "");
    for (const Suit suit : {Suit::spades, Suit::hearts, Suit::diamonds, Suit::clubs})
        letters = replace_all(letters, symbol(suit), name(Card(Rank::ace, suit)).substr(1));
    return letters.starts_with("10") ? "T" + letters.substr(2) : letters;
}

std::optional<CardPattern> pattern_from_letters(const std::string& letters) {
    if (const auto card = card_from_name(letters)) return CardPattern{card->rank(), card->suit()};
    if (const auto spade = card_from_name(letters + "S")) return CardPattern{spade->rank(), std::nullopt};
    return std::nullopt;
}

}  // namespace

std::string_view symbol(Suit suit) {
    constexpr std::array<std::string_view, suit_count> symbols{"♠", "♥", "♦", "♣"};
    return symbols[static_cast<std::size_t>(suit)];
}

std::string_view label(Rank rank) { return rank == Rank::ten ? "10" : name(Card(rank, Suit::spades)).substr(0, 1); }

std::string with_letters(Card card) { return std::string(name(card)); }

std::string with_symbol(Card card) { return std::string(label(card.rank())).append(symbol(card.suit())); }

std::string cards_text(std::span<const Card> cards, CardStyle style) {
    std::string text;
    for (const Card card : cards) text.append(text.empty() ? "" : " ").append(style(card));
    return text;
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

std::optional<Rank> parse_rank(std::string_view text) {
    constexpr std::array<std::string_view, rank_count> words{"ace",   "two",  "three", "four", "five",  "six", "seven",
                                                             "eight", "nine", "ten",   "jack", "queen", "king"};
    if (const auto* const word = std::ranges::find(words, lower_case(text)); word != words.end())
        return static_cast<Rank>(word - words.begin() + 1);
    const auto card = card_from_name(as_letters(text) + "S");
    return card ? std::optional(card->rank()) : std::nullopt;
}

std::string total_text(Total total) { return fmt::format("{}{}", total.soft() ? "soft " : "", total.value()); }

std::string totals_text(Doubling doubling) {
    if (doubling.lowest == doubling.highest) return std::to_string(doubling.lowest);
    return fmt::format("{} {} {}", doubling.lowest, doubling.highest == doubling.lowest + 1 ? "or" : "to",
                       doubling.highest);
}

std::string hands_text(const TableBox& box, CardStyle style) {
    return for_each_hand(box, [&](const PlayerHand& hand) { return cards_text(hand.cards, style); });
}

std::string outcomes_text(const TableBox& box) {
    return for_each_hand(box, [](const PlayerHand& hand) { return hand.result ? name(hand.result->outcome) : "open"; });
}

std::string reasons_text(const TableBox& box) {
    return for_each_hand(box, [](const PlayerHand& hand) { return hand.result ? name(hand.result->reason) : "open"; });
}

char letter(Action action) { return action_letters[static_cast<std::size_t>(action)]; }

std::vector<Action> to_list(ActionSet actions) {
    std::vector<Action> list;
    for (const Action action : all_actions) {
        if (actions.contains(action)) list.push_back(action);
    }
    return list;
}

std::string choices_text(ActionSet actions) {
    std::vector<std::string_view> words;
    for (const Action action : to_list(actions)) words.push_back(name(action));
    return one_of(words);
}

std::optional<Action> parse_action(std::string_view text) {
    const std::string word = lower_case(trim(text));
    for (const Action action : all_actions) {
        if (word == name(action) || (word.size() == 1 && word[0] == letter(action))) return action;
    }
    return std::nullopt;
}

std::vector<Action> parse_actions(std::string_view text) {
    std::vector<Action> actions;
    for (const std::string_view word : split(text, " ,\t\r\n")) {
        if (const auto action = parse_action(word)) {
            actions.push_back(*action);
            continue;
        }
        for (std::size_t index = 0; index < word.size(); ++index) {
            const auto action = parse_action(word.substr(index, 1));
            if (!action) {
                throw Error(fmt::format("unknown action {}: use the letters {} or the words {}", quote(word),
                                        action_letters, one_of(Names<Action>::all)));
            }
            actions.push_back(*action);
        }
    }
    return actions;
}

std::optional<Outcome> parse_outcome(std::string_view text) {
    const std::string word = lower_case(trim(text));
    if (word == "won") return Outcome::win;
    if (word == "loss" || word == "lost") return Outcome::lose;
    if (word == "tie" || word == "draw") return Outcome::push;
    return from_name<Outcome>(word);
}

std::string money_text(Money money) {
    const auto [chips, cents] = std::lldiv(money.hundredths, one_chip.hundredths);
    return fmt::format("{}{}{}", money < Money{} ? "-" : "", with_commas(std::llabs(chips)),
                       cents == 0 ? "" : fmt::format(".{:02}", std::llabs(cents)));
}

std::string signed_money_text(Money money) { return (money > Money{} ? "+" : "") + money_text(money); }

std::string card_count_text(double count) { return count == 0 ? "0" : fmt::format("{:+}", count); }

}  // namespace blackjack
