#include "model/comparison.hpp"

#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

constexpr std::size_t most_rounds = 500;

/// A game in a database, or else a log, which is read for its play alone.
struct Source {
    std::filesystem::path path;
    std::optional<Game> game{};

    RoundReader rounds(const Watch& watch) const {
        return game ? game->rounds(watch) : read_log_for_its_play(path, watch);
    }
    std::string name() const {
        const std::string file = display_name(path.filename());
        return game ? fmt::format("{}, game {}", file, number(game->id())) : file;
    }
};

Source source_of(const GameFile& file, GameId game) {
    if (file.is_log()) return {file.path()};
    return {file.path(), file.reopened().game(game)};
}

/// Keeps the rounds from the first that `is_first` picks.
ComparedSide read_side(const Source& source, const Watch& watch,
                       const std::function<bool(const CheckedRound&)>& is_first) {
    ComparedSide side{source.name()};
    for (RoundReader rounds = source.rounds(watch); const CheckedRound* round = rounds.next();) {
        if (side.rounds.size() < most_rounds && (!side.rounds.empty() || is_first(*round)))
            side.rounds.push_back({round->as_found(), damage_text(round->damage())});
        side.game_is_open = round->number() > 0 && !round->as_found().is_closed;
    }
    return side;
}

/// With one seed, either game gives away the cards of the other's open round.
void share_secrets(std::array<ComparedSide, 2>& sides) {
    for (const ComparedSide& side : sides) {
        if (!side.game_is_open) continue;
        const std::size_t kept = side.rounds.size();
        for (ComparedSide& each : sides) {
            each.game_is_open = true;
            each.rounds.resize(std::min(each.rounds.size(), kept));
        }
        return;
    }
}

Compared beside_engine(const Source& source, const Watch& watch) {
    ComparedSide recorded = read_side(source, watch, [](const CheckedRound& round) { return !round.is_sound(); });
    if (recorded.rounds.empty()) return {source.name() + " is what the engine plays, event for event."};
    recorded.rounds.resize(1);
    recorded.name = "Recorded in " + recorded.name;

    const ComparedRound& first = recorded.rounds.front();
    try {
        const ComparedSide engine{
            "The engine, given the same choices", {{as_the_engine_plays(first.round)}}, recorded.game_is_open};
        const auto found = find_regression(source.rounds(watch));
        const std::string words = found ? found->change({Sight::player, recorded.game_is_open}).words : "";
        return {
            fmt::format("Round {} is the first that fails{}.", first.round.number, words.empty() ? "" : ": " + words),
            {recorded, engine}};
    } catch (const Error& error) {
        throw Error(fmt::format("{}; and the engine has no round to set beside it: {}", first.damage, error.what()));
    }
}

}  // namespace

Compared compare_with_record(const GameFile& file, GameId game, const RecordName& other, const Watch& watch) {
    const Source left = source_of(file, game);
    const Source right{other.file, other.stored_game(watch)};
    const Comparison comparison = compare(left.rounds(watch), right.rounds(watch));
    // A log is compared for its play alone.
    const std::array damages{left.game ? comparison.damage[0] : nullptr, right.game ? comparison.damage[1] : nullptr};
    if (!comparison.parting) {
        if (damages[0] || damages[1]) throw Damage(damage_text(damages[0] ? damages[0] : damages[1]));
        return {
            fmt::format("{} and {} are the same, event for event (times and seals aside).", left.name(), right.name())};
    }

    const PlaceInRound& place = comparison.parting->telling_side();
    const auto is_first = [&](const CheckedRound& round) { return round.number() >= place.round.number; };
    Compared compared{
        fmt::format("They part at event {}, {}.", place.record()->event.seq,
                    place.round.number == 0 ? "their start" : fmt::format("in round {}", place.round.number)),
        {read_side(left, watch, is_first), read_side(right, watch, is_first)}};
    for (const SharedDamage& damage : damages) {
        if (damage) compared.summary += fmt::format(" But {}.", damage_text(damage));
    }
    if (have_one_seed(comparison.parting->left.round, comparison.parting->right.round)) share_secrets(compared.sides);
    return compared;
}

Compared compare_with_engine(const GameFile& file, GameId game, const Watch& watch) {
    return beside_engine(source_of(file, game), watch);
}

Compared compare_test_with_engine(const RecordName& test, const Watch& watch) {
    return beside_engine({test.file, test.stored_game(watch)}, watch);
}

SideBySide::SideBySide(Compared compared) : compared_(std::move(compared)) { go_to_parting(); }

const ComparedRound* SideBySide::round_of(std::size_t side) const {
    const std::vector<ComparedRound>& rounds = compared_.sides[side].rounds;
    return round_index_ < rounds.size() ? &rounds[round_index_] : nullptr;
}

const Round& SideBySide::longer_round() const {
    const auto size = [](const ComparedRound* each) { return each == nullptr ? 0 : each->round.records.size(); };
    return std::ranges::max(round_of(0), round_of(1), {}, size)->round;
}

std::size_t SideBySide::round_count() const {
    return std::max(compared_.sides[0].rounds.size(), compared_.sides[1].rounds.size());
}

std::string SideBySide::summary() const {
    const bool has_secrets = std::ranges::any_of(compared_.sides, &ComparedSide::game_is_open);
    return compared_.summary + (has_secrets ? " A round is open, so the seed and its hole card are hidden." : "");
}

RoundNumber SideBySide::round() const { return longer_round().number; }
Seq SideBySide::seq() const { return longer_round().records[index_].event.seq; }

std::size_t SideBySide::first_difference() const {
    if (round_of(0) == nullptr || round_of(1) == nullptr) return 0;
    const std::vector<Record>& left = round_of(0)->round.records;
    // In later rounds the two may number their events differently.
    const auto is_same = [&](const Record& one, Record other) {
        if (round_index_ > 0) other.event.seq = one.event.seq;
        return same_play(&one, &other);
    };
    return static_cast<std::size_t>(std::ranges::mismatch(left, round_of(1)->round.records, is_same).in1 -
                                    left.begin());
}

void SideBySide::step(int direction) {
    if (direction > 0 ? index_ + 1 < length() : index_ > 0) {
        index_ = direction > 0 ? index_ + 1 : index_ - 1;
    } else if (direction > 0 ? round_index_ + 1 < round_count() : round_index_ > 0) {
        step_round(direction);
        index_ = direction > 0 ? 0 : length() - 1;
    }
}

void SideBySide::step_round(int direction) {
    if (direction > 0 && round_index_ + 1 < round_count()) ++round_index_;
    if (direction < 0 && round_index_ > 0) --round_index_;
    go_to_index(round_index_ == 0 ? first_difference() : length());
}

void SideBySide::go_to_parting() {
    round_index_ = 0;
    go_to_index(first_difference());
}

PlaceInRound SideBySide::place_of(std::size_t side) const {
    return {round_of(side) == nullptr ? Round{} : round_of(side)->round, index_, compared_.sides[side].game_is_open};
}

std::array<ShownSide, 2> SideBySide::shown() const { return {shown_side(0), shown_side(1)}; }

ShownSide SideBySide::shown_side(std::size_t side) const {
    ShownSide shown{compared_.sides[side].name, "NO MORE ROUNDS"};
    if (round_of(side) == nullptr) return shown;
    const Round& round = round_of(side)->round;
    const Secrets secrets = Divergence{place_of(0), place_of(1)}.secrets_of(place_of(side), Sight::automatic);
    shown.heading = round.number == 0 ? "THE START" : "ROUND " + with_commas(round.number);
    shown.damage = round_of(side)->damage;
    shown.players_view = round.number > 0 && secrets.hides_hole_card(round);

    // If the other side is still playing this round, its end would give the hole card away.
    const std::size_t difference = first_difference();
    const std::size_t visible =
        std::min(round.records.size(), shown.players_view && round.finished() ? difference + 1 : length());
    const std::size_t cursor = std::min(index_, visible - 1);
    std::vector<Event> history;
    State state = round.before;
    for (std::size_t index = 0; index < visible; ++index) {
        const Record& record = round.records[index];
        shown.events.push_back({.seq = record.event.seq,
                                .text = event_text(state, record, round, secrets),
                                .current = index == index_,
                                .yet_to_come = index > index_,
                                .parts = index == difference});
        if (!record.unreadable.empty()) continue;
        apply(state, record.event);
        if (index <= cursor) history.push_back(record.event);
    }
    shown.table = show_table(round.state_after(cursor), history, shown.players_view);
    shown.table.damaged = !shown.damage.empty();
    shown.line = index_ < visible ? line_in_words(place_of(side).line(secrets)) : "(no such event on this side)";
    return shown;
}

}  // namespace blackjack::inspector
