// What a person or a bot may answer at a prompt. Each throws Error, in words for the one who answered.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blackjack/action.hpp"
#include "blackjack/event.hpp"
#include "blackjack/money.hpp"

namespace blackjack {

/// `h`, `hit` or `{"action":"hit"}`
Action parse_action_reply(std::string_view line, ActionSet legal);

/// `25` or `{"bet":25}` for every box; `10,0,25` or `{"bet":[10,0,25]}` for each in turn. With `own_box`, one bet is
/// for that box, and the others have one chip. It gives a stake for each box, which the rules allow.
std::vector<Money> parse_bet_reply(std::string_view line, const Rules& rules, std::optional<BoxNumber> own_box);

/// The seed, if the line is `{"client_seed":"..."}`.
std::optional<std::string> parse_client_seed_reply(std::string_view line);

bool is_quit(std::string_view line);
/// The player will finish the round, and play no other.
bool is_leave(std::string_view line);

}  // namespace blackjack
