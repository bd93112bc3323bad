#include <blackjack/games.hpp>
#include <fmt/format.h>

#include "engine/game/replay.hpp"
#include "store/games/seam.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

CheckedRound read_start(const Database& database, GameId game, Sealing sealing, Seq events) {
    // If event 1 has gone, whatever now comes first stands in for it, and is found damaged.
    for (const Seq last : {Seq{1}, events}) {
        RoundReader reader(read_range(database, game, {.last = last}), game, sealing);
        if (const CheckedRound* start = reader.next()) return *start;
    }
    throw Damage(fmt::format("game {} has no events that can be found", number(game)));
}

std::optional<CheckedRound> find_round(RoundReader rounds, RoundNumber wanted) {
    while (const CheckedRound* round = rounds.next()) {
        if (round->number() == wanted) return *round;
        if (round->number() > wanted && round->is_sound()) break;
    }
    return std::nullopt;
}

}  // namespace

Game::Game(Database database, GameId id, Sealing sealing)
    : database_(std::move(database)),
      id_(id),
      sealing_(sealing),
      events_(last_seq(database_, id)),
      start_(read_start(database_, id, sealing, events_)) {
    const Event last = events_ > 1 ? event_at_or_before(database_, id, events_).value_or(Event{}) : Event{};
    last_round_ = std::min(last.round, std::max<Seq>(events_, 0));
    if (is_sealed() && !is_dealt(Dealt::by_move)) {
        is_open_ = events_ > checkpoint_at_or_before(database_, id, events_).value_or(Checkpoint{}).receipt.seq;
    } else {
        is_open_ = last.kind != Kind::game_start && last.kind != Kind::settle;
    }
}

Checkpoint Game::standing() const {
    Checkpoint standing{.receipt = start_.sound().receipt().value_or(Receipt{})};
    if (events_ == 1) return standing;
    for (RoundReader reader = last_rounds(); const CheckedRound* checked = reader.next();) {
        const Round& round = checked->sound();
        if (const auto& tally = round.records.back().tally) {
            standing = {*round.receipt(), *tally};
        } else if (round.finished()) {
            standing.tally.add(round.after.table, round.own_box());
        }
    }
    return standing;
}

RoundReader Game::last_rounds() const {
    const auto last = is_sealed() ? checkpoint_at_or_before(database_, id_, events_) : std::nullopt;
    if (!last) return rounds();
    // An open round has no seal and must be replayed, which takes its shoe. A sealed one is quicker without,
    // unless the game is fair, where the cards say which events are sealed.
    if (last->receipt.seq < events_ || is_fair()) return rounds_from_shoe_of(last->receipt.seq);
    const auto before = checkpoint_at_or_before(database_, id_, events_ - 1);
    if (!before) return rounds();
    return rounds_after({.setup = start_.as_found().after.setup, .seq = before->receipt.seq, .round = last_round_ - 1});
}

RoundReader Game::rounds(const Watch& watch) const {
    return RoundReader(read_range(database_, id_, {.last = events_}), id_, sealing_).watched(watch, events_);
}

RoundReader Game::rounds_from_shoe_of(Seq seq, const Watch& watch) const {
    const State& start = start_.as_found().after;
    if (start.balance && !is_sealed()) return rounds(watch);  // only a seal has the balance beside it
    const auto shuffle = shuffle_at_or_before(database_, id_, seq);
    return shuffle ? rounds_after(state_before_shoe(start.setup, *shuffle)).watched(watch, events_) : rounds(watch);
}

RoundReader Game::rounds_after(State state) const {
    auto records =
        read_range(database_, id_, {state.seq + 1, events_}, state.setup ? format_of(*state.setup) : newest_format);
    return {std::move(records), id_, sealing_, start_, seam_at(database_, id_, std::move(state))};
}

CheckedRound Game::round(RoundNumber wanted) const {
    if (auto found = find_round(rounds_from_shoe_of(first_event_of_round(wanted)), wanted)) return std::move(*found);
    if (wanted > last_round_) {
        standing();  // if the end is damaged, so may be the number of rounds
        throw Error(
            fmt::format("game {} has no round {}: it has {}", number(id_), wanted, count_of(last_round_, "round")));
    }
    // A changed round number can mislead the search, and then only reading from the start will do.
    if (auto found = find_round(rounds(), wanted)) return std::move(*found);
    throw Damage(fmt::format("round {} is missing from game {}", wanted, number(id_)));
}

Seq Game::first_event_of_round(RoundNumber number) const { return first_seq_of_round(database_, id_, events_, number); }

Seq Game::first_event_of_shoe(ShoeNumber number) const {
    return first_seq_where(events_, [&](Seq seq) {
        const auto shuffle = shuffle_at_or_before(database_, id_, seq);
        return (shuffle ? shuffle->shoe.value_or(1) : 1) >= number;
    });
}

std::string Game::line_of(const Record& record) const { return line_as_found(database_, id_, record); }

Game Game::reopened() const {
    Game same = *this;
    same.database_ = for_another_thread(database_);
    return same;
}

}  // namespace blackjack
