#include "cli/commands.hpp"

namespace blackjack {

GameFile Flags::chosen_file() const {
    return operands.empty() ? GameFile::open_database(db, watch()) : GameFile::open(operands.front(), watch());
}

Rules Flags::chosen_rules(const char* usual) const {
    for (const auto& plan : {strategy, against}) {
        const auto own = plan && !rules ? rules_of_strategy(*plan) : std::nullopt;
        if (!own) continue;
        const Rules changed = with_changes(*own, set);
        validate(changed);
        return changed;
    }
    return choose_rules(rules.value_or(usual), set);
}

std::optional<BoxNumber> Flags::chosen_box(const Rules& table_rules) const {
    if (box > table_rules.boxes)
        throw Error(fmt::format("--box cannot be {}: the rules have {}", *box, boxes_text(table_rules.boxes)));
    return box;
}

std::optional<PublicKey> Flags::chosen_house() const {
    return house ? std::optional(parse_public_key("--house", *house)) : std::nullopt;
}

void DealingFlags::require_betting_for_bet(const Rules& table_rules) const {
    if (bet && !table_rules.betting) throw Error("--bet needs betting: use --rules casino or --set betting=true");
}

int SimulateFlags::chosen_threads() const {
    return threads.value_or(std::max(1, static_cast<int>(std::thread::hardware_concurrency())));
}

void SimulateFlags::require_bankroll_for_trip() const {
    if (trip && !bankroll) throw Error("--trip gives the risk of losing a bankroll in so many rounds: add --bankroll");
}

void Flags::require_one_game_for_round() const {
    if (round && all_games) throw Error("--round picks a round of one game, so it does not go with --game all");
}

Setup DealingFlags::chosen_setup(const char* usual_rules) const {
    Setup setup{.seed = seed ? *seed : random_seed(), .rules = chosen_rules(usual_rules)};
    setup.stacked = pick_cards(parse_cards(cards.value_or("")), setup.rules.decks);
    validate(setup);
    throw_if_refused(refusal_of_new_seed(setup.seed));
    return setup;
}

}  // namespace blackjack
