#include "tools/play/reply.hpp"

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/text/text.hpp"
#include "engine/wording/notation.hpp"
#include "store/format/event_parser.hpp"

namespace blackjack {
namespace {

std::string unwrapped(std::string_view line, std::string_view key) {
    const auto member = line.starts_with('{') ? json_member(line, key) : std::nullopt;
    return member.value_or(std::string(line));
}

}  // namespace

Action parse_action_reply(std::string_view line, ActionSet legal) {
    const auto action = parse_action(unwrapped(line, "action"));
    if (!action) throw Error(fmt::format("{} is not an action: choose {}", quote(line), choices_text(legal)));
    return *action;
}

Money parse_bet_reply(std::string_view line) {
    const auto chips = parse_integer(unwrapped(line, "bet"));
    if (!chips || *chips < 1 || *chips > largest_bet_in_chips) {
        throw Error(fmt::format("{} is not a bet: give whole chips, from 1 to {}", quote(line), largest_bet_in_chips));
    }
    return one_chip * *chips;
}

bool is_quit(std::string_view line) {
    const std::string word = lower_case(unwrapped(line, "action"));
    return word == "q" || word == "quit";
}

}  // namespace blackjack
