#include "engine/rules/decide.hpp"

#include <algorithm>
#include <numeric>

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
    const Rules& rules = state.rules();
    Event event{.kind = Kind::round_start, .stake = command.stake, .at = command.at};
    if (rules.boxes == 1 && command.stakes.empty()) {
        if (auto refusal = refusal_of_stakes(rules, {&command.stake, 1})) return *refusal;
        return event;
    }

    std::vector<Money> stakes = command.stakes;
    if (stakes.empty()) stakes.assign(static_cast<std::size_t>(rules.boxes), command.stake);
    if (auto refusal = refusal_of_stakes(rules, stakes)) return *refusal;
    event.stake = std::accumulate(stakes.begin(), stakes.end(), Money{});
    if (rules.boxes > 1) event.stakes = std::move(stakes);
    return event;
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

std::optional<Refusal> refusal_of_stakes(const Rules& rules, std::span<const Money> stakes) {
    if (std::ssize(stakes) != rules.boxes)
        return Refusal{
            fmt::format("this table has {}: give one bet for all, or one for each", boxes_text(rules.boxes))};
    for (const Money stake : stakes) {
        if (!rules.betting && stake != one_chip) return Refusal{"these rules have no betting"};
        const bool is_bet = stake.hundredths % one_chip.hundredths == 0 && stake >= one_chip &&
                            stake <= one_chip * largest_bet_in_chips;
        if (!is_bet && (stake != Money{} || rules.boxes == 1))
            return Refusal{fmt::format("a bet is whole chips, from 1 to {}", with_commas(largest_bet_in_chips))};
    }
    if (std::ranges::count(stakes, Money{}) == rules.boxes) return Refusal{"at least one box needs a bet"};
    return std::nullopt;
}

StartRound command_behind_round(const Event& round_start) {
    return {round_start.stake.value_or(one_chip), round_start.at.value_or(Timestamp{}), round_start.stakes};
}

StartRound same_bets_again(const Table& table, Timestamp at) {
    StartRound command{.at = at};
    if (table.staked_boxes().empty()) return command;
    for (BoxNumber number = 1; number <= table.box_count(); ++number) command.stakes.push_back(table.box(number).stake);
    return command;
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
