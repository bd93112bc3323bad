#include <blackjack/json.hpp>
#include <blackjack/play_rules.hpp>
#include <blackjack/regression.hpp>
#include <blackjack/verify.hpp>
#include <fmt/format.h>

#include "engine/game/replay.hpp"
#include "store/record/seal.hpp"
#include "store/record/sources.hpp"

namespace blackjack {
namespace {

bool has_seals(const std::filesystem::path& log) {
    for (LogReader records(log); const Record* record = records.next();) {
        if (record->seal) return true;
    }
    return false;
}

bool is_fair(const std::filesystem::path& log) {
    const auto setup = LogReader(log, SealsAndTimes::ignore).next()->event.setup;
    return setup && setup->house;
}

/// `regress` passes over a time that it cannot read, but to write the log again would lose it.
void require_readable_times(const std::filesystem::path& log) {
    for (LineReader lines(log); const auto line = lines.next();) {
        const auto time =
            lower_case(*line).find(R"("at")") == std::string::npos ? std::nullopt : json_member(*line, "at");
        if (time && !parse_time(upper_case(*time)))
            throw Damage(lines
                             .error(fmt::format("cannot re-record, because the time {} would be lost: write it as "
                                                "2025-03-01T18:30:00Z, or take it out",
                                                quote(*time)))
                             .what());
    }
}

/// The lines of a log that are no events: comments, a title, empty lines.
class Comments {
public:
    explicit Comments(const std::filesystem::path& log) : lines_(log) {}

    /// Those since the last event that was asked about.
    std::string above(std::int64_t line_of_event) {
        std::string comments;
        for (auto line = lines_.next_as_written(); line && lines_.number() != line_of_event;
             line = lines_.next_as_written())
            comments.append(*line).push_back('\n');
        return comments;
    }
    std::string rest() { return above(0); }

private:
    LineReader lines_;
};

bool same_but_for_seq(const Event& recorded, Event replayed) {
    replayed.seq = recorded.seq;  // an earlier round that changed its length does not change this one
    return recorded == replayed;
}

/// What is to stand above each of a round's new events, and below the last. Past the first event that has changed, a
/// note keeps its distance from the round's end, so that one about a payout stays with the payout.
std::vector<std::string> comments_for(std::span<const Event> events, const Round& recorded, Comments& comments) {
    const std::vector<Event> before = recorded.events();
    const auto unchanged = std::ranges::mismatch(before, events, same_but_for_seq).in2 - events.begin();
    const auto growth = std::ssize(events) - std::ssize(before);
    std::vector<std::string> placed(events.size() + 1);
    for (std::ptrdiff_t index = 0; const Record& record : recorded.records) {
        const auto place = index <= unchanged ? index : std::max(unchanged, index + growth);
        placed[static_cast<std::size_t>(place)] += comments.above(record.line);
        ++index;
    }
    return placed;
}

/// As recorded, as far as rules and limits that have been edited allow.
StartRound bets_of(const Event& round_start, const State& state) {
    StartRound command = command_behind_round(round_start);
    if (!state.setup || !state.rules().betting) return {.at = command.at};
    if (std::ssize(command.stakes) != state.rules().boxes)
        command.stakes.assign(static_cast<std::size_t>(state.rules().boxes), Money{std::ranges::max(command.stakes)});
    command.stakes = cut_to_limits(state, command.stakes);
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
        throw_if_refused(advance_what_if(state, insurance ? Action::decline : Action::stand, {}, events));
        ++result.choices_added;
    };
    for (const Event& event : round.events()) {
        if (event.setup) throw_if_refused(advance(state, StartGame{*event.setup, round.started()}, events));
        if (starts_shoe(event)) client_seed = event.client_seed;
        if (event.kind == Kind::round_start) {
            StartRound bets = bets_of(event, state);
            if (state.is_dealt(Dealt::by_shoe)) bets.client_seed = client_seed;
            throw_if_refused(advance_what_if(state, bets, {&event, 1}, events));
        }
        const auto action = action_of(event);
        if (!action || !state.setup) continue;
        const TurnOrder recorded{event.kind != Kind::insure && event.kind != Kind::decline, event.box.value_or(1)};
        while (state.table.open && turn_order(state) < recorded) stand_pat();
        if (turn_order(state) != recorded || advance_what_if(state, *action, {&event, 1}, events))
            ++result.choices_dropped;
    }
    while (state.table.open && round.finished()) stand_pat();
    if (round.after.shoe.disclosed) disclose_shoe(state, events);
    return events;
}

Rerecording record_again(const std::filesystem::path& log, const RuleChange& change, Spool& text) {
    require_rerecordable(log);
    require_readable_times(log);
    const bool sealed = has_seals(log);
    RoundReader rounds = under_other_rules(read_log_for_its_play(log), change);
    Comments comments(log);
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
        const std::vector<std::string> placed = comments_for(events, round, comments);
        for (std::size_t index = 0; const Event& event : events)
            text.write(placed[index++] + (sealed ? log_line(sealer.record(event)) : log_line({event})) + "\n");
        text.write(placed.back());
        if (round.number == 0) continue;
        ++result.rounds;
        result.rounds_changed += std::ranges::equal(round.events(), events, same_but_for_seq) ? 0 : 1;
        result.net_before += round.after.table.net();
        result.net_after += state.table.net();
    }
    text.write(comments.rest());
    return result;
}

OutputFile in_place_of(const std::filesystem::path& log) { return {log, {"a log", OutputKind::any_file}}; }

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
    if (log == "-" || (std::filesystem::exists(log) && !std::filesystem::is_regular_file(log)))
        throw Error(display_name(log) + " is no ordinary file, so it cannot be re-recorded: save it as one");
    if (is_fair(log))
        throw Error(display_name(log) +
                    " is a fair game, which only its house can deal and sign, so it cannot be re-recorded");
}

bool needs_new_seals(const std::filesystem::path& log) { return !is_fair(log) && !verify_log(log).ok(); }

Rerecording rerecord(const std::filesystem::path& log, const RuleChange& change) {
    Spool text;
    const Rerecording result = record_again(log, change, text);
    in_place_of(log).write(text);
    return result;
}

void rehearse_rerecording(const std::filesystem::path& log, const RuleChange& change) {
    Spool text;
    record_again(log, change, text);
    in_place_of(log);
}

}  // namespace blackjack
