#include <charconv>
#include <cmath>

#include <blackjack/notation.hpp>
#include <fmt/format.h>

#include "store/files/hands.hpp"

namespace blackjack {
namespace {

std::string without_list_marks(std::string_view text) {
    std::string plain(text);
    std::ranges::replace_if(
        plain, [](char letter) { return std::string_view("[](){}'\"").find(letter) != std::string_view::npos; }, ' ');
    return plain;
}

std::optional<Suit> suit_named(std::string_view word) {
    constexpr std::array<std::string_view, suit_count> words{"s spade spades", "h heart hearts", "d diamond diamonds",
                                                             "c club clubs"};
    for (const Suit suit : {Suit::spades, Suit::hearts, Suit::diamonds, Suit::clubs}) {
        if (word == symbol(suit) || is_among(lower_case(word), words[static_cast<std::size_t>(suit)])) return suit;
    }
    return std::nullopt;
}

CardPattern parse_foreign_card(std::string_view written) {
    std::string_view word = written;
    take_suffix(word, ".0");  // a number that a data frame has formatted
    if (word == "1" || word == "11") return {Rank::ace, std::nullopt};
    if (const auto rank = parse_rank(word)) return {*rank, std::nullopt};
    if (is_among(word, "12 13 14"))
        throw Error(
            fmt::format("unknown card {}: a hand is listed card by card, and not as its total; court cards are J, Q, K "
                        "or 10, since 11 is an ace",
                        quote(word)));
    for (std::size_t cut = 1; cut < word.size(); ++cut) {
        const auto suit = suit_named(word.substr(0, cut));
        const auto rank = word.substr(cut) == "1" ? Rank::ace : parse_rank(word.substr(cut));
        if (suit && rank) return {*rank, suit};
    }
    const auto cards =
        parse_cards(word.size() == 2 && word[0] == '1' && suit_named(word.substr(1)) ? fmt::format("A{}", word[1])
                                                                                     : std::string(word));
    if (cards.size() != 1)
        throw Error(fmt::format("unknown card {}: write one as T, 10, KH or 9 of clubs", quote(written)));
    return cards.front();
}

struct OutcomeWords {
    std::string_view words;
    ClaimedResult result;
};

constexpr auto outcome_words = std::to_array<OutcomeWords>({
    {"w wins player player_win player_wins player_won you_win dealer_loses true yes y", {Outcome::win}},
    {"l loses dealer dealer_win dealer_wins dealer_won house house_wins player_loses player_lose player_loss "
     "player_lost you_lose",
     {Outcome::lose}},
    {"p t tied pushed standoff stand_off", {Outcome::push}},
    {"false no n", {.outcome = Outcome::lose, .may_be_push = true}},
    {"blackjack bj natural player_blackjack player_bj", {Outcome::win, Reason::natural}},
    {"dealer_blackjack dealer_bj dealer_natural", {Outcome::lose, Reason::natural}},
    {"bust busted busts player_bust player_busts player_busted", {Outcome::lose, Reason::player_bust}},
    {"dealer_bust dealer_busts dealer_busted", {Outcome::win, Reason::dealer_bust}},
    {"surrender surrendered", {Outcome::lose, Reason::surrender}},
    {"charlie", {Outcome::win, Reason::charlie}},
});

std::optional<ClaimedResult> outcome_named(std::string_view text) {
    std::string word = as_identifier(text);
    std::erase_if(word, [](char letter) { return letter == '!' || letter == '.'; });
    if (const auto outcome = parse_outcome(word)) return ClaimedResult{*outcome};
    const auto* const found =
        std::ranges::find_if(outcome_words, [&](const OutcomeWords& each) { return is_among(word, each.words); });
    return found == outcome_words.end() ? std::nullopt : std::optional(found->result);
}

}  // namespace

std::vector<CardPattern> parse_foreign_cards(std::string_view text) {
    const std::string plain = without_list_marks(text);
    const auto words = split(plain, " ,;+/_-\t\r\n");
    std::vector<CardPattern> cards;
    for (std::size_t index = 0; index < words.size(); ++index) {
        cards.push_back(parse_foreign_card(words[index]));
        const std::size_t suit_index =
            index + (index + 1 < words.size() && lower_case(words[index + 1]) == "of" ? 2 : 1);
        if (const auto suit =
                suit_index < words.size() && !cards.back().suit ? suit_named(words[suit_index]) : std::nullopt) {
            cards.back().suit = suit;
            index = suit_index;
        }
    }
    return cards;
}

std::vector<std::vector<CardPattern>> parse_foreign_hands(std::string_view text) {
    std::vector<std::vector<CardPattern>> hands;
    for (const std::string_view hand : split(text, "|]")) {
        if (auto cards = parse_foreign_cards(hand); !cards.empty()) hands.push_back(std::move(cards));
    }
    return hands;
}

std::vector<Action> parse_foreign_actions(std::string_view text) {
    constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"|", " "},
        {";", " "},
        {"_", " "},
        {"-", " "},
        {">", " "},
        {"doubled", "double"},
        {"double down", "double"},
        {"no insurance", "decline"},
        {"declined", "decline"},
        {"insurance", "insure"},
        {"insured", "insure"},
        {"surrendered", "surrender"},
        {"stood", "stand"},
        {"stayed", "stand"},
        {"stay", "stand"},
        {"stuck", "stand"},
        {"stick", "stand"},
    });
    std::string words = lower_case(without_list_marks(text));
    for (const auto& [theirs, ours] : synonyms) words = replace_all(words, theirs, ours);
    return parse_actions(words);
}

ClaimedResult parse_foreign_outcome(std::string_view text) {
    if (const auto amount = parse_amount(text))
        return {*amount == 0 ? Outcome::push : outcome_of(*amount > 0 ? one_chip : -one_chip)};
    if (const auto result = outcome_named(text)) return *result;
    throw Error(fmt::format("unknown outcome {}: use win, lose or push", quote(text)));
}

std::optional<Reason> parse_foreign_reason(std::string_view text) {
    if (const auto reason = from_name<Reason>(as_identifier(text))) return reason;
    return outcome_named(text).value_or(ClaimedResult{}).reason;
}

namespace {

std::string bare_number(std::string_view text) {
    std::string number = replace_all(std::string(text), "−", "-");
    for (const std::string_view mark : {"$", "€", "£", "+", " "}) number = replace_all(number, mark, "");
    // Accounts write a loss as (10) or 10-.
    if (number.starts_with('(') && number.ends_with(')')) return "-" + number.substr(1, number.size() - 2);
    return number.ends_with('-') ? "-" + number.substr(0, number.size() - 1) : number;
}

DecimalMark other_than(DecimalMark mark) {
    return mark == DecimalMark::point ? DecimalMark::comma : DecimalMark::point;
}

}  // namespace

std::optional<DecimalMark> decimal_mark_in(std::string_view text) {
    const std::string number = bare_number(text);
    const std::size_t last = number.find_last_of(".,");
    if (last == std::string::npos) return std::nullopt;
    const auto mark = static_cast<DecimalMark>(number[last]);
    if (number.size() - last != 4) return mark;

    // Three digits follow, so it may part the thousands.
    const std::string_view before = std::string_view(number).substr(0, last).substr(number.starts_with('-') ? 1 : 0);
    if (const std::size_t first = before.find_first_of(".,"); first != std::string_view::npos)
        return other_than(static_cast<DecimalMark>(before[first]));
    if (before.empty() || before.size() > 3 || before.starts_with('0')) return mark;
    const bool is_dollars_or_pounds =
        text.find('$') != std::string_view::npos || text.find("£") != std::string_view::npos;
    return mark == DecimalMark::comma && is_dollars_or_pounds ? std::optional(DecimalMark::point) : std::nullopt;
}

std::optional<double> parse_amount(std::string_view text, DecimalMark if_untold) {
    std::string number = bare_number(text);
    std::erase(number, static_cast<char>(other_than(decimal_mark_in(text).value_or(if_untold))));
    number = replace_all(number, ",", ".");
    double amount = 0;
    const auto [stop, error] = std::from_chars(number.data(), number.data() + number.size(), amount);
    if (error != std::errc{} || stop != number.data() + number.size() || !std::isfinite(amount)) return std::nullopt;
    return amount;
}

}  // namespace blackjack
