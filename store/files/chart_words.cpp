#include <blackjack/notation.hpp>

#include "store/files/charts.hpp"

namespace blackjack {
namespace {

using Type = ChartHand::Type;
using Hands = std::vector<ChartHand>;

constexpr int ace = 11;
constexpr std::size_t longest_cell = 100;  // each way to cut one is tried

/// In lower case, without spaces, brackets, quotes or Markdown's emphasis, and with plain dashes.
std::string squeezed(std::string_view label) {
    std::string text = lower_case(label);
    for (const auto& [fancy, plain] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"–", "-"}, {"—", "-"}, {"−", "-"}, {"〜", "~"}, {"～", "~"}, {"≥", ">="}, {"≤", "<="}, {"’", ""}})
        text = replace_all(text, fancy, plain);
    std::erase_if(
        text, [](char letter) { return std::string_view(" \t_*`'\"()[]:").find(letter) != std::string_view::npos; });
    if (text.ends_with(".0")) text.resize(text.size() - 2);  // a number that a spreadsheet has formatted
    return text;
}

bool take_any_prefix(std::string_view& text, std::string_view prefixes) {
    return std::ranges::any_of(split(prefixes, " "),
                               [&](std::string_view prefix) { return take_prefix(text, prefix); });
}

bool take_any_suffix(std::string_view& text, std::string_view suffixes) {
    return std::ranges::any_of(split(suffixes, " "),
                               [&](std::string_view suffix) { return take_suffix(text, suffix); });
}

/// From 2 to 11.
std::optional<int> card_value(std::string_view text) {
    if (text == "1" || text == "11") return ace;
    const auto rank = parse_rank(text);
    return rank ? std::optional(ChartHand::of_pair({*rank, Suit::spades}).value) : std::nullopt;
}

std::optional<int> number_in(std::string_view text, int lowest, int highest) {
    const auto number = text.starts_with('+') ? std::nullopt : parse_integer(text);
    return number && *number >= lowest && *number <= highest ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::optional<ChartHand> as_hand(Type type, std::optional<int> value) {
    return value ? std::optional(ChartHand{type, *value}) : std::nullopt;
}

/// A pair, or an ace and another card. Other pairs of cards are finer than a chart of totals can be.
std::optional<ChartHand> two_cards(std::string_view first, std::string_view second) {
    const auto one = card_value(first);
    const auto other = card_value(second);
    if (!one || !other) return std::nullopt;
    if (one == other) return ChartHand{Type::pair, *one};
    const auto is_named_ace = [](std::string_view card) { return parse_rank(card) == Rank::ace; };
    return is_named_ace(first) || is_named_ace(second) ? std::optional(ChartHand{Type::soft, *one + *other})
                                                       : std::nullopt;
}

/// "a7", "a,7", "8-8", "1010", "tt"
std::optional<ChartHand> hand_of_cards(std::string_view text) {
    for (std::size_t cut = 1; cut < text.size(); ++cut) {
        std::string_view second = text.substr(cut);
        take_any_prefix(second, ", - + / & ;");
        if (const auto hand = two_cards(text.substr(0, cut), second)) return hand;
    }
    return std::nullopt;
}

std::optional<ChartHand> pair_named(std::string_view text, bool by_total) {
    if (const auto total = by_total ? number_in(text, 2, 22) : std::nullopt) {
        if (*total % 2 != 0) return std::nullopt;
        return ChartHand{Type::pair, *total == 2 ? ace : *total / 2};
    }
    if (!card_value(text)) take_any_suffix(text, "s");  // "8s", "aces"
    if (const auto value = card_value(text)) return ChartHand{Type::pair, *value};
    const auto hand = hand_of_cards(text);
    return hand && hand->type == Type::pair ? hand : std::nullopt;
}

std::optional<ChartHand> one_hand(std::string_view text, RowContext context) {
    std::string_view rest = text;
    if (take_any_prefix(rest, "pairof pairs pair p") || take_any_suffix(rest, "pair p"))
        return pair_named(rest, context.pairs_are_totals);
    if (context.section == Section::pairs) {
        if (const auto pair = pair_named(text, context.pairs_are_totals)) return pair;
    }
    const bool is_soft = take_any_prefix(rest, "soft s") || take_any_suffix(rest, "soft") ||
                         (!text.empty() && number_in(text.substr(0, text.size() - 1), 12, best_total) &&
                          take_suffix(rest, "s"));  // "8s" is a pair
    const bool is_hard = !is_soft && (take_any_prefix(rest, "hard h") || take_any_suffix(rest, "hard h"));
    const auto total = number_in(rest, 2, best_total);
    if (total && (is_soft || (!is_hard && context.section == Section::soft)))
        return as_hand(Type::soft, number_in(rest, ace, best_total));
    if (total && (is_hard || context.section != Section::pairs)) return ChartHand{Type::hard, *total};
    if (is_among(text, "bj blackjack")) return ChartHand{Type::soft, best_total};
    if (const auto hand = is_hard ? std::nullopt : hand_of_cards(rest)) return hand;
    return text.ends_with('s') ? pair_named(text, false) : std::nullopt;
}

Hands between(Type type, int one, int other) {
    Hands hands;
    for (int value = std::min(one, other); value <= std::max(one, other); ++value) hands.push_back({type, value});
    return hands;
}

/// "17+", "~8", "<9"
Hands open_range(std::string_view text, RowContext context) {
    const bool upward =
        take_any_suffix(text, "+ ormore orhigher orabove andup andabove andover ~") || take_any_prefix(text, ">=");
    const bool downward = !upward && (take_any_suffix(text, "- orless orlower orunder orbelow andunder andbelow") ||
                                      take_any_prefix(text, "<= ~"));
    const bool above = !upward && !downward && take_prefix(text, ">");
    const bool below = !upward && !downward && !above && take_prefix(text, "<");
    const auto hand = upward || downward || above || below ? one_hand(text, context) : std::nullopt;
    if (!hand || hand->type == Type::pair) return {};
    if (upward || above) return between(hand->type, hand->value + (above ? 1 : 0), best_total);
    return between(hand->type, hand->type == Type::soft ? ace : 2, hand->value - (below ? 1 : 0));
}

/// The second end may leave out what the first has said: "a2-5", "soft13-15".
std::optional<ChartHand> other_end(std::string_view text, ChartHand first, RowContext context) {
    if (const auto card = first.type == Type::soft ? number_in(text, 2, ten_points) : std::nullopt)
        return ChartHand{Type::soft, ace + *card};
    context.section = std::array{Section::hard, Section::soft, Section::pairs}[static_cast<std::size_t>(first.type)];
    const auto hand = one_hand(text, context);
    return hand && hand->type == first.type ? hand : std::nullopt;
}

/// "5-8", "a,4-a,5", or with a stroke "13/14".
Hands range_or_list(std::string_view text, RowContext context) {
    for (const std::string_view joint : {"-", "~", "..", "to", "/", "&"}) {
        for (std::size_t cut = text.find(joint); cut != std::string_view::npos; cut = text.find(joint, cut + 1)) {
            const auto first = one_hand(text.substr(0, cut), context);
            const auto last = first ? other_end(text.substr(cut + joint.size()), *first, context) : std::nullopt;
            if (last)
                return joint == "/" || joint == "&" ? Hands{*first, *last}
                                                    : between(first->type, first->value, last->value);
        }
    }
    return {};
}

Hands plain_rows(std::string_view text, RowContext context) {
    const std::string label = squeezed(text);
    if (const auto hand = one_hand(label, context)) return {*hand};
    const Hands hands = open_range(label, context);
    return hands.empty() ? range_or_list(label, context) : hands;
}

/// The hands that two cards name, if the other half of the label is their total.
Hands cards_with_total(std::string_view cards, std::string_view total) {
    const auto adds_up = [](ChartHand hand, ChartHand sum) {
        if (hand.type == Type::pair) return hand.value == ace ? sum.value % 10 == 2 : sum.value == 2 * hand.value;
        return hand.type == Type::soft && sum.value == hand.value;
    };
    Hands hands = plain_rows(cards, {});
    Hands sums = plain_rows(total, {});
    if (std::ranges::equal(hands, sums, adds_up)) return hands;
    // Any other two cards are an example of a hard total.
    const auto two = split(cards, ",+-/& ");
    const bool is_example = hands.empty() && two.size() == 2 && card_value(two[0]) && card_value(two[1]) &&
                            sums == Hands{{Type::hard, *card_value(two[0]) + *card_value(two[1])}};
    return is_example ? sums : Hands();
}

std::optional<Action> action_named(std::string_view word) {
    if (is_among(word, "h hit draw")) return Action::hit;
    if (is_among(word, "s st std stand stay stick")) return Action::stand;
    if (is_among(word, "d db dbl dd double doubledown")) return Action::double_down;
    if (is_among(word, "p sp spl split")) return Action::split;
    if (is_among(word, "r u su sr sur surr surrender")) return Action::surrender;
    return std::nullopt;
}

std::optional<CellMeaning> with_second_choice(Action first, Action second) {
    const bool is_plain = second == Action::hit || second == Action::stand;
    if (first == Action::split && (is_plain || second == Action::double_down))
        return CellMeaning{.advice = Advice{second, is_plain ? second : Action::hit}, .splits_if_doubling = true};
    if ((first == Action::double_down || first == Action::surrender) && (is_plain || second == Action::split))
        return CellMeaning{.advice = Advice{first, second}};
    return std::nullopt;
}

}  // namespace

std::optional<Section> parse_heading(std::string_view text) {
    const std::string heading = lower_case(text.substr(0, text.find('(')));
    std::optional<Section> section;
    for (const std::string_view word : split(heading, " \t,;|#*_-=:'\"\\/[]")) {
        std::optional<Section> named;
        if (word == "hard") named = Section::hard;
        if (word == "soft") named = Section::soft;
        if (is_among(word, "pair pairs split splits splitting")) named = Section::pairs;
        if (is_among(word, "surrender surrenders")) named = Section::surrender;
        const bool is_filler = is_among(word,
                                        "total totals hand hands table chart strategy player players s your late early "
                                        "dealer dealers up card upcard vs the");
        if ((!named && !is_filler) || (named && section && named != section)) return std::nullopt;
        if (named) section = named;
    }
    return section;
}

std::optional<ChartHand> parse_column(std::string_view text, Opponent opponent) {
    const std::string label = squeezed(replace_all(std::string(text), " (", opponent == Opponent::dealer ? "/" : ""));
    std::string_view rest = label;
    if (opponent == Opponent::rival)
        return rest.starts_with('h') || rest.starts_with('s') ? one_hand(rest, {}) : std::nullopt;
    take_any_prefix(rest, "dealer up vs d");
    const auto cards = split(rest, "/,-");  // "10/J/Q/K", "A (11)"
    const auto value = cards.empty() || rest.starts_with('-') ? std::nullopt : card_value(cards.front());
    if (!value || std::ranges::any_of(cards, [&](std::string_view card) { return card_value(card) != value; }))
        return std::nullopt;
    return ChartHand{value == ace ? Type::soft : Type::hard, *value};
}

std::string columns_text(Opponent opponent) {
    const auto columns = Chart::columns(opponent);
    return column_label(opponent, columns.front()) + " to " + column_label(opponent, columns.back());
}

std::vector<ChartHand> parse_rows(std::string_view text, RowContext context) {
    if (text.size() > longest_cell) return {};
    if (const auto halves = split(text, "()[]=:*"); halves.size() == 2) {
        for (const Hands& hands : {cards_with_total(halves[0], halves[1]), cards_with_total(halves[1], halves[0])}) {
            if (!hands.empty()) return hands;
        }
    }
    return plain_rows(text, context);
}

bool is_total_of_pair(std::string_view text, Section section) {
    const std::string label = squeezed(text);
    std::string_view rest = label;
    return (take_any_prefix(rest, "pair p") || section == Section::pairs) && number_in(rest, 12, 20);
}

bool CellMeaning::suits(ChartHand row) const {
    const bool is_about_splitting = !advice || splits_if_doubling || advice->first == Action::split;
    return kind != Kind::blank && (!is_about_splitting || row.type == ChartHand::Type::pair);
}

std::optional<Advice> CellMeaning::under(const Rules& rules) const {
    const bool splits = kind == Kind::yes || (splits_if_doubling && rules.double_after_split);
    return splits ? Advice{Action::split, Action::split} : advice;
}

std::optional<CellMeaning> parse_cell(std::string_view text) {
    using enum CellMeaning::Kind;
    if (text.size() > longest_cell) return std::nullopt;
    const std::string code = squeezed(text);
    if (code.empty() || code == "-") return CellMeaning{blank};
    if (is_among(code, "y yes")) return CellMeaning{yes};
    if (is_among(code, "n no")) return CellMeaning{no};
    if (is_among(code, "y/n yn")) return CellMeaning{.splits_if_doubling = true};
    if (const auto action = action_named(code)) {
        const bool may_be_barred = action == Action::double_down || action == Action::surrender;
        return CellMeaning{.advice = Advice{*action, may_be_barred ? Action::hit : *action}};
    }
    for (std::size_t cut = 1; cut < code.size(); ++cut) {
        const auto first = action_named(std::string_view(code).substr(0, cut));
        std::string_view rest = std::string_view(code).substr(cut);
        take_any_prefix(rest, "ifallowed ifpossible");
        take_any_prefix(rest, "/ - ,");
        take_any_prefix(rest, "otherwise orelse else or");
        const auto second = first ? action_named(rest) : std::nullopt;
        if (const auto meaning = second ? with_second_choice(*first, *second) : std::nullopt) return meaning;
    }
    return std::nullopt;
}

bool is_in_letters(std::string_view text) {
    const auto meaning = parse_cell(text);
    return meaning && meaning->kind != CellMeaning::Kind::blank;
}

bool is_action(std::string_view text) { return is_in_letters(text) || parse_integer(text); }

bool is_count(std::string_view text) {
    const std::string code = squeezed(text);
    std::string_view number = code;
    const bool is_bound = take_any_prefix(number, ">= <= > <") || take_any_suffix(number, "+ -");
    return (take_any_prefix(number, "+ -") || is_bound) && number_in(number, 0, 30);
}

bool title_mentions(std::string_view title, std::string_view words) {
    // Short words must stand alone: "group" is not "up".
    const std::string text = as_identifier(title);
    return std::ranges::any_of(split(words, " "), [&](std::string_view word) {
        return word.size() > 3 ? text.find(word) != std::string::npos : std::ranges::count(split(text, "_."), word) > 0;
    });
}

}  // namespace blackjack
