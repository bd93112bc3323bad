// The lines of the bot protocol that are not events. schemas/bot-*.schema.json describe them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blackjack/player_view.hpp"
#include "blackjack/record.hpp"
#include <blackjack/grading.hpp>

namespace blackjack {

struct BetQuestion {
    Rules rules;
    std::optional<BoxNumber> own_box;
    bool new_shoe_is_due = false;
    std::vector<Money> last;  ///< A stake for each box.
};

std::string action_prompt_json(const PlayerView& view);
std::string bet_prompt_json(const BetQuestion& question);
std::string client_seed_prompt_json();
std::string grade_line_json(const Grade& grade);
std::string error_json(std::string_view message);
std::string receipt_json(const Receipt& receipt);

}  // namespace blackjack
