#include <blackjack/game.hpp>

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include <blackjack/event.hpp>
#include <blackjack/play_rules.hpp>
#include "engine/dealing/fair_shoes.hpp"
#include "engine/dealing/shuffle.hpp"
#include <blackjack/text.hpp>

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

std::optional<Refusal> refusal_of_shoe(const State& state, const StartRound& command) {
    if (!state.is_fair())
        return command.client_seed.empty() ? std::nullopt
                                           : std::optional(Refusal{"only a fair game takes a client seed"});
    if (needs_new_shoe(state) && state.shoe.number >= last_fair_shoe)
        return Refusal{fmt::format("a fair game ends with shoe {}: start another", with_commas(last_fair_shoe))};
    if (!command.client_seed.empty()) return refusal_of_client_seed(command.client_seed);
    if (needs_new_shoe(state) && state.shoe.client_seed.empty())
        return Refusal{"a fair game's shoe needs a client seed"};
    return std::nullopt;
}

Request request(const State& state, const StartRound& command) {
    if (!state.setup) return Refusal{not_started};
    if (state.table.open) return Refusal{fmt::format("round {} is still open", state.round)};
    if (!is_writable(command.at)) return Refusal{unwritable_time};
    if (auto refusal = refusal_of_shoe(state, command)) return *refusal;
    const Rules& rules = state.rules();
    Event event{
        .kind = Kind::round_start, .stake = command.stake, .at = command.at, .client_seed = command.client_seed};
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

/// `next_towards` in place, since events are slow to move.
void make_next(const State& state, Event& wanted) {
    // A shuffle belongs to the round that it is for, so a fresh shoe has already moved the round on.
    const bool fresh_shoe = state.shoe.number > 0 && state.shoe.dealt == 0;
    const bool new_round = wanted.kind == Kind::round_start && !fresh_shoe;
    if (wanted.kind == Kind::round_start && needs_new_shoe(state)) {
        wanted = {.kind = state.shoe.number == 0 ? Kind::shuffle : Kind::reshuffle,
                  .shoe = state.shoe.number + 1,
                  .client_seed = wanted.client_seed.empty() ? state.shoe.client_seed : wanted.client_seed};
    } else if (wanted.kind == Kind::round_start) {
        wanted.client_seed.clear();
    } else if (takes_card(wanted.kind) && state.shoe.empty()) {
        wanted = {.kind = Kind::reshuffle, .shoe = state.shoe.number, .refill = true};
    } else if (takes_card(wanted.kind) && !(wanted.face_down && state.is_fair())) {
        wanted.card = state.shoe.next_card();
    }
    wanted.seq = state.seq + 1;
    wanted.round = state.round + (new_round ? 1 : 0);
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

/// A replay can follow a shoe without its secret, but nothing can be dealt from one.
std::optional<Refusal> refusal_to_deal(const State& state, const Event& wanted) {
    const bool takes_new_shoe = wanted.kind == Kind::round_start && needs_new_shoe(state);
    const ShoeNumber shoe = state.shoe.number + (takes_new_shoe ? 1 : 0);
    if (!state.is_fair() || (takes_new_shoe ? state.cards && state.cards->secret(shoe) : state.shoe.is_known()))
        return std::nullopt;
    return Refusal{fmt::format("the secret of shoe {} is not at hand, so none of its cards can be dealt", shoe)};
}

Event disclosure(const State& state) {
    return {.kind = Kind::disclose,
            .shoe = state.shoe.number,
            .secret = state.cards ? state.cards->secret(state.shoe.number) : std::nullopt};
}

std::optional<Refusal> carry_out(State& state, Request requested, std::vector<Event>& events) {
    if (auto* refusal = std::get_if<Refusal>(&requested)) return std::move(*refusal);
    if (auto refusal = refusal_to_deal(state, std::get<Event>(requested))) return refusal;
    emit_with_sequel(state, std::get<Event>(requested), events);
    return std::nullopt;
}

}  // namespace

bool is_valid_seed(std::string_view seed) { return !seed.empty() && seed.size() <= longest_seed && is_utf8(seed); }

std::optional<Refusal> refusal_of_client_seed(std::string_view seed) {
    if (!seed.empty() && seed.size() <= longest_client_seed && is_utf8(seed)) return std::nullopt;
    return Refusal{fmt::format("a client seed is UTF-8 text of 1 to {} bytes", longest_client_seed)};
}

std::optional<Refusal> refusal_of_new_seed(std::string_view seed) {
    if (!has_noncharacter(seed)) return std::nullopt;
    return Refusal{"a seed cannot hold a noncharacter, such as U+FFFF"};
}

std::optional<Refusal> refusal_of_new_client_seed(std::string_view seed) {
    if (has_control(seed)) return Refusal{"a client seed cannot hold a control character, such as a tab or a NUL"};
    const auto refusal = refusal_of_client_seed(seed);
    return refusal ? refusal : refusal_of_new_seed(seed);
}

void validate(const Setup& setup) {
    if (setup.house && (!setup.seed.empty() || !setup.stacked.empty() || setup.origin))
        throw Error("a fair game has no seed, stacked cards or origin");
    if (!setup.house && !is_valid_seed(setup.seed)) {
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
    return {round_start.stake.value_or(one_chip), round_start.at.value_or(Timestamp{}), round_start.stakes,
            round_start.client_seed};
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
    if (state.shoe.number == 0 || state.shoe.refilled || state.shoe.disclosed) return true;
    return state.shoe.dealt > 0 && state.shoe.dealt >= cut_position(state.rules());
}

bool may_disclose(const State& state) {
    return state.is_fair() && !state.table.open && state.shoe.dealt > 0 && !state.shoe.disclosed;
}

std::variant<Event, Refusal> requested_disclosure(const State& state) {
    if (!may_disclose(state)) return Refusal{"only a fair game's shoe is disclosed, once, and just after a round"};
    return disclosure(state);
}

std::optional<Event> due_event(const State& state) {
    if (may_disclose(state) && needs_new_shoe(state)) return disclosure(state);
    return forced_event(state.rules(), state.table);
}

Event next_towards(const State& state, Event wanted) {
    make_next(state, wanted);
    return wanted;
}

std::optional<Refusal> advance(State& state, const Command& command, std::vector<Event>& events) {
    return carry_out(state, requested_event(state, command), events);
}

void advance_or_throw(State& state, const Command& command, std::vector<Event>& events) {
    if (const auto refusal = advance(state, command, events)) throw Error(refusal->reason);
}

void advance_by_legal_action(State& state, Action action, std::vector<Event>& events) {
    emit_with_sequel(state, chosen_event(state.rules(), state.table, action), events);
}

std::optional<Refusal> disclose_early(State& state, std::vector<Event>& events) {
    return carry_out(state, requested_disclosure(state), events);
}

Decision decide(const State& state, const Command& command) {
    State scratch = state;
    std::vector<Event> events;
    if (auto refusal = advance(scratch, command, events)) return std::move(*refusal);
    return events;
}

}  // namespace blackjack
