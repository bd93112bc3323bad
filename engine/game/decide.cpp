#include <numeric>

#include <blackjack/play_rules.hpp>

#include "engine/dealing/move_dealing.hpp"
#include "engine/game/replay.hpp"

namespace blackjack {
namespace {

using Request = std::variant<Event, Refusal>;
using Code = Refusal::Code;

Request request(const State& state, const StartGame& command) {
    if (state.setup) return Refusal{Code::already_started};
    if (!is_writable(command.at)) return Refusal{Code::bad_time};
    try {
        validate(command.setup);
    } catch (const Error& error) {
        return Refusal{.code = Code::bad_setup, .detail = error.what()};
    }
    return Event{.kind = Kind::game_start, .at = command.at, .setup = std::make_shared<const Setup>(command.setup)};
}

Request request(const State& state, const StartRound& command) {
    if (!state.setup) return Refusal{Code::not_started};
    if (state.table.open) return Refusal{Code::round_is_open, state.round};
    if (!is_writable(command.at)) return Refusal{Code::bad_time};
    if (auto ending = ending_of(state)) return *ending;
    Event event{
        .kind = Kind::round_start, .at = command.at, .stakes = command.stakes, .client_seed = command.client_seed};
    if (auto refusal = dealing_of(state).refusal_of(state, event)) return *refusal;

    const Rules& rules = state.rules();
    const auto boxes = static_cast<std::size_t>(rules.boxes);
    if (command.stakes.size() == 1) event.stakes.resize(boxes, command.stakes[0]);
    if (command.stakes.empty()) event.stakes = cut_to_limits(state, std::vector(boxes, one_chip));
    if (auto refusal = refusal_of_stakes(rules, event.stakes)) return *refusal;
    if (auto refusal = refusal_by_limits(state, event.stakes)) return *refusal;
    event.stake = std::accumulate(event.stakes.begin(), event.stakes.end(), Money{});
    if (rules.boxes == 1) event.stakes.clear();
    return event;
}

Request request(const State& state, Action action) {
    if (!state.setup) return Refusal{Code::not_started};
    if (auto refusal = refusal_of_action(state.rules(), state.table, action)) return *refusal;
    return chosen_event(state.rules(), state.table, action);
}

Request request(const State& state, const Choose& command) {
    Request requested = request(state, command.action);
    auto* const event = std::get_if<Event>(&requested);
    if (event == nullptr || command.client_seed.empty()) return requested;
    event->client_seed = command.client_seed;
    if (auto refusal = dealing_of(state).refusal_of(state, *event)) return *refusal;
    return requested;
}

void emit(State& state, const Event& wanted, std::vector<Event>& events) {
    do {
        make_next(state, events.emplace_back(wanted));
        apply(state, events.back());
    } while (is_shuffle(events.back().kind));
}

void emit_with_sequel(State& state, const Event& wanted, std::vector<Event>& events) {
    emit(state, wanted, events);
    while (const auto due = due_event(state)) emit(state, *due, events);
}

std::optional<Refusal> carry_out(State& state, Request requested, std::vector<Event>& events) {
    if (auto* refusal = std::get_if<Refusal>(&requested)) return std::move(*refusal);
    if (auto refusal = dealing_of(state).refusal_to_deal(state, std::get<Event>(requested))) return refusal;
    emit_with_sequel(state, std::get<Event>(requested), events);
    return std::nullopt;
}

}  // namespace

std::variant<Event, Refusal> requested_event(const State& state, const Command& command) {
    return std::visit([&](const auto& order) { return request(state, order); }, command);
}

std::variant<Event, Refusal> requested_disclosure(const State& state) {
    Event event{.kind = Kind::disclose, .shoe = state.shoe.number};
    if (auto refusal = dealing_of(state).refusal_of(state, event)) return *refusal;
    return event;
}

std::optional<Event> due_event(const State& state) {
    if (!state.setup) return std::nullopt;
    return state.table.open ? forced_event(state.rules(), state.table) : dealing_of(state).due_event(state);
}

void make_next(const State& state, Event& wanted) {
    // A shuffle belongs to the round that it is for, so a fresh shoe has already moved the round on.
    const bool fresh_shoe = state.shoe.size > 0 && state.shoe.dealt == 0;
    const bool new_round = wanted.kind == Kind::round_start && !fresh_shoe;
    if (wanted.kind == Kind::round_start && needs_new_shoe(state)) {
        wanted = {.kind = state.shoe.number == 0 ? Kind::shuffle : Kind::reshuffle,
                  .shoe = state.shoe.number + 1,
                  .client_seed = wanted.client_seed};
    } else if (takes_card(wanted.kind) && state.shoe.empty()) {
        wanted = {.kind = Kind::reshuffle, .shoe = state.shoe.number, .refill = true};
    }
    dealing_of(state).complete(state, wanted);
    wanted.seq = state.seq + 1;
    wanted.round = state.round + (new_round ? 1 : 0);
}

std::optional<Refusal> advance(State& state, const Command& command, std::vector<Event>& events) {
    return carry_out(state, requested_event(state, command), events);
}

std::optional<Refusal> advance_what_if(State& state, const Command& command, std::span<const Event> what_followed,
                                       std::vector<Event>& events) {
    Request requested = requested_event(state, command);
    if (auto* wanted = std::get_if<Event>(&requested); wanted != nullptr && state.is_dealt(Dealt::by_move)) {
        const auto real = std::ranges::find_if(what_followed, starts_move);
        const bool is_real = real != what_followed.end();
        wanted->secret = is_real ? real->secret : made_up_secret(state.draws);
        wanted->client_seed = is_real ? real->client_seed : "what if";
    }
    return carry_out(state, std::move(requested), events);
}

void disclose_shoe(State& state, std::vector<Event>& events) { carry_out(state, requested_disclosure(state), events); }

void advance_by_legal_action(State& state, Action action, std::vector<Event>& events) {
    emit_with_sequel(state, chosen_event(state.rules(), state.table, action), events);
}

Decision decide(const State& state, const Command& command) {
    State scratch = state;
    std::vector<Event> events;
    if (auto refusal = advance(scratch, command, events)) return std::move(*refusal);
    return events;
}

}  // namespace blackjack
