#include "engine/rules/decide.hpp"

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/rules/play_rules.hpp"
#include "engine/shoe/shuffle.hpp"
#include "engine/text/text.hpp"
#include "engine/text/time.hpp"

namespace blackjack {
namespace {

using Request = std::variant<Event, Refusal>;

constexpr std::size_t longest_seed = 256;
constexpr const char* not_started = "the game has not started";
constexpr const char* unwritable_time = "the time must lie in the years 0000 to 9999";

Request request(const State& state, const StartGame& command) {
    if (state.setup) return Refusal{"the game has already started"};
    if (!is_writable(command.at)) return Refusal{unwritable_time};
    try {
        validate(command.setup);
    } catch (const Error& error) {
        return Refusal{error.what()};
    }
    return Event{.kind = Kind::game_start, .at = command.at, .setup = std::make_shared<const Setup>(command.setup)};
}

Request request(const State& state, const StartRound& command) {
    if (!state.setup) return Refusal{not_started};
    if (state.table.open) return Refusal{fmt::format("round {} is still open", state.round)};
    if (!is_writable(command.at)) return Refusal{unwritable_time};
    if (!state.rules().betting && command.stake != one_chip) return Refusal{"these rules have no betting"};
    const bool whole_chips = command.stake.hundredths % one_chip.hundredths == 0;
    if (!whole_chips || command.stake < one_chip || command.stake > one_chip * largest_bet_in_chips) {
        return Refusal{fmt::format("a bet is whole chips, from 1 to {}", with_commas(largest_bet_in_chips))};
    }
    return Event{.kind = Kind::round_start, .stake = command.stake, .at = command.at};
}

Request request(const State& state, Action action) {
    if (!state.setup) return Refusal{not_started};
    if (!legal_actions(state.rules(), state.table).contains(action)) {
        return Refusal{fmt::format("cannot {}: {}", name(action), why_not(state.rules(), state.table, action))};
    }
    return chosen_event(state.rules(), state.table, action);
}

void emit(State& state, const Event& wanted, std::vector<Event>& events) {
    do {
        events.push_back(next_towards(state, wanted));
        apply(state, events.back());
    } while (is_shuffle(events.back().kind));
}

}  // namespace

bool is_valid_seed(std::string_view seed) { return !seed.empty() && seed.size() <= longest_seed && is_utf8(seed); }

void validate(const Setup& setup) {
    if (!is_valid_seed(setup.seed)) {
        throw Error(fmt::format("a seed is UTF-8 text of 1 to {} bytes", longest_seed));
    }
    validate(setup.rules);
    if (setup.stacked.empty()) return;

    std::vector<CardPattern> stacked;
    stacked.reserve(setup.stacked.size());
    for (const Card card : setup.stacked) stacked.push_back({card.rank(), card.suit()});
    pick_cards(stacked, setup.rules.decks);
}

std::variant<Event, Refusal> requested_event(const State& state, const Command& command) {
    return std::visit([&](const auto& order) { return request(state, order); }, command);
}

bool needs_new_shoe(const State& state) {
    if (state.shoe.number == 0 || state.shoe.refilled) return true;
    return state.shoe.dealt > 0 && state.shoe.dealt >= cut_position(state.rules());
}

Event next_towards(const State& state, Event wanted) {
    // A shuffle belongs to the round that it is for, so a fresh shoe has already moved the round on.
    const bool fresh_shoe = state.shoe.number > 0 && state.shoe.dealt == 0;
    const bool new_round = wanted.kind == Kind::round_start && !fresh_shoe;
    if (wanted.kind == Kind::round_start && needs_new_shoe(state)) {
        wanted = {.kind = state.shoe.number == 0 ? Kind::shuffle : Kind::reshuffle, .shoe = state.shoe.number + 1};
    } else if (takes_card(wanted.kind) && state.shoe.empty()) {
        wanted = {.kind = Kind::reshuffle, .shoe = state.shoe.number, .refill = true};
    } else if (takes_card(wanted.kind)) {
        wanted.card = (*state.shoe.order)[state.shoe.dealt];
    }
    wanted.seq = state.seq + 1;
    wanted.round = state.round + (new_round ? 1 : 0);
    return wanted;
}

std::optional<Refusal> advance(State& state, const Command& command, std::vector<Event>& events) {
    auto requested = requested_event(state, command);
    if (auto* refusal = std::get_if<Refusal>(&requested)) return std::move(*refusal);
    emit(state, std::get<Event>(requested), events);
    while (const auto forced = forced_event(state.rules(), state.table)) emit(state, *forced, events);
    return std::nullopt;
}

void advance_or_throw(State& state, const Command& command, std::vector<Event>& events) {
    if (const auto refusal = advance(state, command, events)) throw Error(refusal->reason);
}

Decision decide(const State& state, const Command& command) {
    State scratch = state;
    std::vector<Event> events;
    if (auto refusal = advance(scratch, command, events)) return std::move(*refusal);
    return events;
}

}  // namespace blackjack
