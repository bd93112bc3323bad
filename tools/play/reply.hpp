// What a person or a bot may answer at a prompt. Each throws Error, in words for the one who answered.
#pragma once

#include <string_view>

#include "blackjack/action.hpp"
#include "blackjack/money.hpp"

namespace blackjack {

/// `h`, `hit` or `{"action":"hit"}`
Action parse_action_reply(std::string_view line, ActionSet legal);

/// `25` or `{"bet":25}`
Money parse_bet_reply(std::string_view line);

bool is_quit(std::string_view line);

}  // namespace blackjack
