#include "engine/rules/decide.hpp"
#include "engine/shoe/shuffle.hpp"
#include "store/exchange/rules_file.hpp"
#include "store/system/environment.hpp"
#include "tools/commands/commands.hpp"

namespace blackjack {

GameFile Options::chosen_file() const {
    return operands.empty() ? GameFile::open_database(db) : GameFile::open(operands.front());
}

Rules Options::chosen_rules() const { return choose_rules(rules.value_or("classic"), set); }

Setup Options::chosen_setup() const {
    Setup setup{.seed = seed ? *seed : random_seed(), .rules = chosen_rules()};
    setup.stacked = pick_cards(parse_cards(cards.value_or("")), setup.rules.decks);
    validate(setup);
    return setup;
}

}  // namespace blackjack
