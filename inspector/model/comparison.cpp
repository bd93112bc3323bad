#include "inspector/model/comparison.hpp"

#include <fmt/format.h>

#include "store/audit/rerecord.hpp"
#include "store/system/files.hpp"

namespace blackjack::inspector {
namespace {

constexpr std::size_t most_rounds = 500;

/// A game in a database, or else a log, which is read for its play alone.
struct Source {
    std::filesystem::path path;
    std::optional<Game> game{};

    RoundReader rounds() const { return game ? game->rounds() : read_log_for_its_play(path); }
    std::string name() const {
        const std::string file = display_name(path.filename());
        return game ? fmt::format("{}, game {}", file, number(game->id())) : file;
    }
};

Source source_of(const GameFile& file, GameId game) {
    if (file.is_log()) return {file.path()};
    return {file.path(), file.reopened().game(game)};
}

Source source_of(const RecordName& record) {
    if (!record.game && !GameFile::is_database(record.file)) return {record.file};
    return {record.file, GameFile::open_database(record.file).game(record.game)};
}

/// Keeps the rounds from the first that `is_first` picks.
ComparedSide read_side(const Source& source, Worker& worker, const std::function<bool(const CheckedRound&)>& is_first) {
    ComparedSide side{source.name()};
    RoundReader rounds = source.rounds();
    for (const CheckedRound* round = rounds.next(); round != nullptr && worker.keep_going(); round = rounds.next()) {
        if (side.rounds.size() < most_rounds && (!side.rounds.empty() || is_first(*round)))
            side.rounds.push_back({round->as_found(), round->damage()});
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

Compared compare_records(const Source& left, const Source& right, Worker& worker) {
    const Comparison comparison = compare(left.rounds(), right.rounds(), [&] { return worker.keep_going(); });
    if (!comparison.parting) {
        if (left.game && !comparison.damage[0].empty()) throw Damage(comparison.damage[0]);
        if (right.game && !comparison.damage[1].empty()) throw Damage(comparison.damage[1]);
        return {
            fmt::format("{} and {} are the same, event for event (times and seals aside).", left.name(), right.name())};
    }

    const PlaceInRound& place = comparison.parting->telling_side();
    const auto is_first = [&](const CheckedRound& round) { return round.number() >= place.round.number; };
    Compared compared{
        fmt::format("They part at event {}, {}.", place.record()->event.seq,
                    place.round.number == 0 ? "their start" : fmt::format("in round {}", place.round.number)),
        {read_side(left, worker, is_first), read_side(right, worker, is_first)}};
    for (const std::string& damage : comparison.damage) {
        if (!damage.empty() && left.game && right.game) compared.summary += fmt::format(" But {}.", damage);
    }
    if (have_one_seed(comparison.parting->left.round, comparison.parting->right.round)) share_secrets(compared.sides);
    return compared;
}

Compared compare_with_engine(const Source& source, Worker& worker) {
    ComparedSide recorded = read_side(source, worker, [](const CheckedRound& round) { return !round.is_sound(); });
    if (recorded.rounds.empty()) return {source.name() + " is what the engine plays, event for event."};
    recorded.rounds.resize(1);
    recorded.name = "Recorded in " + recorded.name;

    const ComparedRound& first = recorded.rounds.front();
    try {
        const ComparedSide engine{
            "The engine, given the same choices", {{as_the_engine_plays(first.round)}}, recorded.game_is_open};
        return {fmt::format("Round {} is the first that fails.", first.round.number), {recorded, engine}};
    } catch (const Error& error) {
        throw Error(fmt::format("{}; and the engine has no round to set beside it: {}", first.damage, error.what()));
    }
}

}  // namespace

Comparing::Comparing(const GameFile& file, GameId game, const RecordName& other, Wake wake) : worker_(std::move(wake)) {
    worker_.post([=, this] { result_ = compare_records(source_of(file, game), source_of(other), worker_); });
}

Comparing::Comparing(const GameFile& file, GameId game, Wake wake) : worker_(std::move(wake)) {
    worker_.post([=, this] { result_ = compare_with_engine(source_of(file, game), worker_); });
}

Compared Comparing::take() {
    if (const auto failure = worker_.failure()) throw Error(*failure);
    return std::move(result_);
}

}  // namespace blackjack::inspector
