// A bankroll and a table's limits, between rounds. Inside one, `legal_actions` holds the player to the purse.
#include <blackjack/game.hpp>

#include "engine/dealing/dealing.hpp"

namespace blackjack {
namespace {

using Code = Refusal::Code;

Money least_bet(const Setup& setup) { return setup.limits.min_bet.value_or(one_chip); }

/// Without betting, no box can be left empty.
Money least_for_a_round(const Setup& setup) {
    return least_bet(setup) * (setup.rules.betting || setup.own_box ? 1 : setup.rules.boxes);
}

Money whole_chips_in(Money money) { return one_chip * (money.hundredths / one_chip.hundredths); }

}  // namespace

std::optional<Refusal> ending_of(const State& state) {
    if (!state.setup || state.table.open) return std::nullopt;
    if (state.balance && *state.balance < least_for_a_round(*state.setup))
        return Refusal{.code = Code::out_of_chips, .amount = *state.balance, .limit = least_for_a_round(*state.setup)};
    return dealing_of(state).ending(state);
}

std::optional<Refusal> refusal_by_limits(const State& state, std::span<const Money> stakes) {
    const Setup& setup = *state.setup;
    Money sum;
    for (BoxNumber box = 1; const Money stake : stakes) {
        if (!setup.is_players(box++) || stake == Money{}) continue;
        if (stake < least_bet(setup))
            return Refusal{.code = Code::below_min_bet, .amount = stake, .limit = least_bet(setup)};
        if (const auto most = setup.limits.max_bet; most && stake > *most)
            return Refusal{.code = Code::above_max_bet, .amount = stake, .limit = *most};
        sum += stake;
    }
    if (!state.balance || sum <= *state.balance) return std::nullopt;
    return Refusal{.code = Code::above_balance, .amount = sum, .limit = *state.balance};
}

std::vector<Money> cut_to_limits(const State& state, std::vector<Money> stakes) {
    const Setup& setup = *state.setup;
    std::optional<Money> left = state.balance;
    for (BoxNumber box = 1; Money & stake : stakes) {
        if (!setup.is_players(box++) || stake == Money{}) continue;
        stake = std::max(std::min(stake, setup.limits.max_bet.value_or(stake)), least_bet(setup));
        if (!left) continue;
        stake = *left < least_bet(setup) ? Money{} : std::min(stake, whole_chips_in(*left));
        left = *left - stake;
    }
    return stakes;
}

}  // namespace blackjack
