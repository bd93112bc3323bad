#include <fmt/format.h>

#include <blackjack/game.hpp>
#include "engine/dealing/shuffle.hpp"
#include <blackjack/text.hpp>
#include <blackjack/files.hpp>
#include <blackjack/system.hpp>
#include "tools/cli/commands.hpp"

namespace blackjack {

GameFile Options::chosen_file() const {
    return operands.empty() ? GameFile::open_database(db) : GameFile::open(operands.front());
}

Rules Options::chosen_rules() const { return choose_rules(rules.value_or("classic"), set); }

Yardstick Options::chosen_yardstick() const { return against ? choose_yardstick(*against) : Yardstick(); }

std::optional<BoxNumber> Options::chosen_box(const Rules& table_rules) const {
    if (box > table_rules.boxes)
        throw Error(fmt::format("--box cannot be {}: the rules have {}", *box, boxes_text(table_rules.boxes)));
    return box;
}

void Options::require_betting_for_bet(const Rules& table_rules) const {
    if (bet && !table_rules.betting) throw Error("--bet needs betting: use --rules casino or --set betting=true");
}

void Options::require_one_game_for_round() const {
    if (round && all_games) throw Error("--round picks a round of one game, so it does not go with --game all");
}

Setup Options::chosen_setup() const {
    Setup setup{.seed = seed ? *seed : random_seed(), .rules = chosen_rules()};
    setup.stacked = pick_cards(parse_cards(cards.value_or("")), setup.rules.decks);
    validate(setup);
    if (const auto refusal = refusal_of_new_seed(setup.seed)) throw Error(refusal->reason);
    return setup;
}

}  // namespace blackjack
