#include "store/audit/rerecord.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/rules/decide.hpp"
#include "engine/rules/event_traits.hpp"
#include "engine/rules/play_rules.hpp"
#include "store/audit/regression.hpp"
#include "store/format/event_json.hpp"
#include "store/format/seal.hpp"
#include "store/log/log_reader.hpp"
#include "store/system/files.hpp"
#include "store/system/scratch.hpp"

namespace blackjack {
namespace {

bool is_sealed_log(const std::filesystem::path& log) { return LogReader(log).next()->seal.has_value(); }

bool same_but_for_seq(const Event& recorded, Event replayed) {
    replayed.seq = recorded.seq;  // an earlier round that changed its length does not change this one
    return recorded == replayed;
}

/// As recorded, as far as rules that have been edited allow.
StartRound bets_of(const Event& round_start, const State& state) {
    StartRound command = command_behind_round(round_start);
    if (!state.setup || !state.rules().betting) return {.at = command.at};
    if (!command.stakes.empty() && std::ssize(command.stakes) != state.rules().boxes)
        return {std::ranges::max(command.stakes), command.at};
    return command;
}

/// Insurance goes round the table, and then play does: whether it is play, and at which box.
using TurnOrder = std::pair<bool, BoxNumber>;

TurnOrder turn_order(const State& state) {
    const Turn turn = whose_turn(state.rules(), state.table).value_or(Turn{});
    return {!turn.is_about_insurance, turn.box};
}

std::vector<Event> play_again(State& state, const Round& round, Rerecording& result) {
    std::vector<Event> events;
    std::string client_seed;
    const auto stand_pat = [&] {
        const bool insurance = legal_actions(state.rules(), state.table).contains(Action::decline);
        advance_or_throw(state, insurance ? Action::decline : Action::stand, events);
        ++result.choices_added;
    };
    for (const Event& event : round.events()) {
        if (event.setup) advance_or_throw(state, StartGame{*event.setup, round.started()}, events);
        if (starts_shoe(event)) client_seed = event.client_seed;
        if (event.kind == Kind::round_start) {
            StartRound bets = bets_of(event, state);
            if (state.is_fair()) bets.client_seed = client_seed;
            advance_or_throw(state, bets, events);
        }
        const auto action = action_of(event);
        if (!action || !state.setup) continue;
        const TurnOrder recorded{event.kind != Kind::insure && event.kind != Kind::decline, event.box.value_or(1)};
        while (state.table.open && turn_order(state) < recorded) stand_pat();
        if (turn_order(state) != recorded || advance(state, *action, events)) ++result.choices_dropped;
    }
    while (state.table.open && round.finished()) stand_pat();
    if (round.after.shoe.disclosed) disclose_early(state, events);  // it is refused if one was due
    return events;
}

}  // namespace

Round as_the_engine_plays(const Round& recorded) {
    Round played{.number = recorded.number,
                 .before = recorded.before,
                 .after = recorded.before,
                 .is_closed = recorded.is_closed};
    Rerecording changes;
    for (const Event& event : play_again(played.after, recorded, changes)) played.records.push_back({event});
    if (played.records.empty()) throw Error("no round starts there");
    return played;
}

void require_rerecordable(const std::filesystem::path& log) {
    const auto setup = LogReader(log, SealsAndTimes::ignore).next()->event.setup;
    if (setup && setup->house)
        throw Error(display_name(log) +
                    " is a fair game, which only its house can deal and sign, so it cannot be re-recorded");
}

Rerecording rerecord(const std::filesystem::path& log) {
    require_rerecordable(log);
    const bool sealed = is_sealed_log(log);
    RoundReader rounds = read_log_for_its_play(log);
    WholeFile output(log);
    Rerecording result;
    State state;
    Sealer sealer;
    while (const CheckedRound* checked = rounds.next()) {
        const Round& round = checked->as_found();  // that the engine disagrees with it is the point
        for (const Record& record : round.records) {
            if (record.unreadable.empty()) continue;
            throw Damage(
                fmt::format("{}:{}: cannot re-record, because {}", display_name(log), record.line, record.unreadable));
        }
        std::vector<Event> events;
        try {
            events = play_again(state, round, result);
        } catch (const Error& refusal) {
            throw Damage(fmt::format("{}:{}: cannot re-record, because {}", display_name(log),
                                     round.records.front().line, refusal.what()));
        }
        for (const Event& event : events)
            output.write((sealed ? log_line(sealer.record(event)) : log_line(event)) + "\n");
        if (round.number == 0) continue;
        ++result.rounds;
        result.rounds_changed += std::ranges::equal(round.events(), events, same_but_for_seq) ? 0 : 1;
        result.net_before += round.after.table.net();
        result.net_after += state.table.net();
    }
    output.commit();
    return result;
}

}  // namespace blackjack
