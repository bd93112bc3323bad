#include "tools/play/reply.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/analysis/charts/strategy.hpp"
#include "engine/rules/decide.hpp"
#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>
#include "store/format/event_parser.hpp"

namespace blackjack {
namespace {

std::string unwrapped(std::string_view line, std::string_view key) {
    const auto member = line.starts_with('{') ? json_member(line, key) : std::nullopt;
    return member.value_or(std::string(line));
}

std::string_view without_brackets(std::string_view text) {
    text = trim(text);
    return text.starts_with('[') && text.ends_with(']') ? text.substr(1, text.size() - 2) : text;
}

/// None if a comma may mean something else: the thousands in "1,000", or a box that was left out.
std::vector<std::string_view> list_items(std::string_view text) {
    auto items = split(without_brackets(text), ", ");
    const auto is_padded = [](std::string_view item) { return item.size() > 1 && item.starts_with('0'); };
    const bool has_gap = std::ranges::count(text, ',') >= std::ssize(items);
    if (has_gap || (items.size() > 1 && std::ranges::any_of(items, is_padded))) items.clear();
    return items;
}

/// None unless every item is whole chips.
std::vector<Money> amounts_in(const std::vector<std::string_view>& items) {
    std::vector<Money> amounts;
    for (const std::string_view item : items) {
        const auto chips = parse_integer(item);
        if (!chips || *chips < 0 || *chips > largest_bet_in_chips) return {};
        amounts.push_back(one_chip * *chips);
    }
    return amounts;
}

}  // namespace

Action parse_action_reply(std::string_view line, ActionSet legal) {
    const auto action = parse_action(unwrapped(line, "action"));
    if (!action) throw Error(fmt::format("{} is not an action: choose {}", quote(line), choices_text(legal)));
    return *action;
}

std::vector<Money> parse_bet_reply(std::string_view line, const Rules& rules, std::optional<BoxNumber> own_box) {
    const bool takes_list = rules.boxes > 1 && !own_box;
    const std::string text = unwrapped(line, "bet");
    std::vector<Money> stakes = takes_list ? amounts_in(list_items(text)) : amounts_in({without_brackets(text)});
    if (stakes.empty() || (stakes.size() == 1 && stakes.front() == Money{})) {
        const std::string list =
            fmt::format("; or {} bets with commas between, where 0 leaves a box empty", rules.boxes);
        throw Error(fmt::format("{} is not a bet: give whole chips, from 1 to {}{}", quote(line), largest_bet_in_chips,
                                takes_list ? list
                                : own_box  ? ", for your box alone"
                                           : ""));
    }
    if (stakes.size() == 1) stakes = stakes_for(rules, stakes.front(), own_box);
    if (const auto refusal = refusal_of_stakes(rules, stakes)) throw Error(refusal->reason);
    return stakes;
}

std::optional<std::string> parse_client_seed_reply(std::string_view line) {
    if (!line.starts_with('{') || !json_member(line, "client_seed")) return std::nullopt;
    auto seed = json_string(line, "client_seed");
    if (const auto refusal = refusal_of_new_client_seed(seed.value_or(""))) throw Error(refusal->reason);
    if (json_member(line, "action") || json_member(line, "bet"))
        throw Error("a client seed is sent on a line of its own");
    return seed;
}

bool is_quit(std::string_view line) {
    const std::string word = lower_case(unwrapped(line, "action"));
    return word == "q" || word == "quit";
}

bool is_leave(std::string_view line) { return lower_case(unwrapped(line, "action")) == "leave"; }

}  // namespace blackjack
