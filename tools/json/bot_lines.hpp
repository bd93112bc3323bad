// The lines of the bot protocol that are not events. schemas/bot-*.schema.json describe them.
#pragma once

#include <string>
#include <string_view>

#include "blackjack/player_view.hpp"
#include "blackjack/record.hpp"

namespace blackjack {

std::string action_prompt_json(const PlayerView& view);
std::string bet_prompt_json();
std::string error_json(std::string_view message);
std::string receipt_json(const Receipt& receipt);

}  // namespace blackjack
