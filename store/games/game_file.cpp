#include <blackjack/games.hpp>
#include <fmt/format.h>

#include "store/record/sources.hpp"
#include "store/sqlite/open.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr GameId game_of_a_log{1};
constexpr std::size_t records_at_once = 4096;
constexpr Seq widest_gap = 1000;  // one mistyped `seq` must not push out all that follows it

/// Why a database cannot hold this line of a log.
std::optional<Fault> reason_to_leave_out(const Record& record, Seq previous) {
    if (!record.unreadable.empty()) return fault_of_unreadable(record);
    if (record.signature && !record.seal) return Fault{Fault::Code::signature_without_seal};
    if (record.event.seq > previous && record.event.seq <= previous + widest_gap) return std::nullopt;
    return fault_of_order(previous, record.event.seq);
}

class SoundRecords final : public RecordSource {
public:
    explicit SoundRecords(RoundReader rounds) : rounds_(std::move(rounds)) {}

    const Record* next() override {
        if (left_.empty()) {
            round_ = round_ != nullptr && !round_->is_sound() ? round_ : rounds_.next();  // nothing comes after damage
            if (round_ == nullptr) return nullptr;
            left_ = round_->sound().records;
        }
        return std::exchange(left_, left_.subspan(1)).data();
    }

private:
    RoundReader rounds_;
    const CheckedRound* round_ = nullptr;
    std::span<const Record> left_;
};

}  // namespace

std::unique_ptr<RecordSource> Database::read(GameId game) const {
    return std::make_unique<SoundRecords>(RoundReader(read_game(*this, game), game, Sealing::required));
}

GameFile GameFile::open_database(const std::filesystem::path& file, const Watch& watch) {
    GameFile opened(file, Database::open_to_read(file, watch));
    opened.kind_ = Kind::database;
    return opened;
}

GameFile GameFile::open(const std::filesystem::path& file, const Watch& watch) {
    GameFile opened = is_database(file) ? open_database(file, watch) : open_log_as_found(file, watch);
    if (opened.lines_left_out_.empty()) return opened;
    const Fault& first = opened.lines_left_out_.front();
    throw Damage(fmt::format("{}:{}: {}", display_name(file), first.line, message(first)));
}

// A log is read once, so it may be a pipe, into a temporary database, so that one way of seeking serves both kinds of
// file. That has the log's events and seals, sound or not, and no seal that the log lacks.
GameFile GameFile::open_log_as_found(const std::filesystem::path& file, const Watch& watch) {
    const auto log = read_log(file, watch);
    GameFile opened(file, Database::temporary());
    opened.kind_ = Kind::log;
    opened.sealing_ = Sealing::none;
    std::vector<Record> batch;
    const auto store_batch = [&] {
        transact(opened.database_, [&](Appender& appender) { appender.insert(game_of_a_log, batch); });
        batch.clear();
    };
    Event last;
    Table table;
    std::optional<BoxNumber> own_box;
    Tally tally;  // a log has none, and the row of each seal needs one
    while (const Record* record = log->next()) {
        if (record->seal || (record->event.setup && record->event.setup->house)) opened.sealing_ = Sealing::required;
        if (auto fault = reason_to_leave_out(*record, last.seq)) {
            std::tie(fault->round, fault->line) = std::pair(last.round, record->line);
            if (opened.lines_left_out_.size() < most_faults_listed) opened.lines_left_out_.push_back(*fault);
            continue;
        }
        last = record->event;
        if (last.setup && last.seq == 1) own_box = last.setup->own_box;
        apply(table, last);
        if (last.kind == blackjack::Kind::settle && !table.open) {
            tally.add(table, own_box);
            tally.pushes =
                std::max<RoundNumber>(last.round - tally.wins - tally.losses, 0);  // and any that are missing
        }
        batch.emplace_back(*record).tally = tally;
        if (batch.size() == records_at_once) store_batch();
    }
    store_batch();
    return opened;
}

bool GameFile::is_database(const std::filesystem::path& file) { return is_database_file(file); }

std::vector<GameId> GameFile::games(std::optional<GameId> only) const {
    if (!only) return database_.games();
    events_in(*only);
    return {*only};
}

Game GameFile::game(std::optional<GameId> id) const {
    if (is_log() && games().empty()) throw Damage(display_name(path_) + " has no readable event");
    if (is_log() && id.value_or(game_of_a_log) != game_of_a_log)
        throw Error(fmt::format("{} has no game {}: a log holds one game", display_name(path_), number(*id)));
    if (!id) id = newest_game(database_);
    if (!id) throw Error(Cause::no_games, display_name(path_) + " holds no games");
    return {database_, *id, sealing_};
}

Seq GameFile::events_in(GameId id) const { return last_seq(database_, id); }

RoundReader GameFile::rounds_of(GameId id, const Watch& watch) const {
    const Seq events = events_in(id);
    auto records = std::make_unique<ReadAhead>(read_range(database_, id, {.last = events}));
    return RoundReader(std::move(records), id, sealing_).watched(watch, events);
}

void GameFile::for_each_round(std::span<const GameId> ids, const Watch& watch,
                              const std::function<void(GameId, const CheckedRound&)>& visit) const {
    for (std::size_t done = 0; const GameId id : ids) {
        for (RoundReader rounds = rounds_of(id, watch.part(done++, ids.size()));
             const CheckedRound* round = rounds.next();)
            visit(id, *round);
    }
}

std::vector<GameId> GameFile::games_with(const Receipt& receipt) const { return games_with_seal(database_, receipt); }

std::vector<Fault> GameFile::faults() const {
    if (is_log()) return lines_left_out_;
    std::vector<Fault> faults;
    std::int64_t previous = 0;
    for (const GameId id : games()) {
        if (number(id) < 1) {
            faults.push_back({Fault::Code::game_below_one, id});
        } else if (const std::int64_t before = std::exchange(previous, number(id)); number(id) - 1 > before) {
            faults.push_back({.code = Fault::Code::game_missing, .game = GameId{before + 1}, .number = number(id)});
        }
    }
    for (const std::string& trigger : broken_triggers(database_))
        faults.push_back({.code = Fault::Code::trigger_altered, .detail = trigger});
    return faults;
}

GameFile::Stamp GameFile::stamp() const {
    std::error_code gone;
    if (kind_ == Kind::given || !std::filesystem::is_regular_file(path_, gone)) return {};
    const std::filesystem::path file = std::filesystem::canonical(path_, gone);
    return {stamp_of(file), stamp_of(wal_of(file))};
}

GameFile GameFile::reopened() const {
    return can_grow() ? open_database(path_, database_.connection()->watch()) : *this;
}

}  // namespace blackjack
