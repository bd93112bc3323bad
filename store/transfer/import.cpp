#include <ranges>

#include <blackjack/transfer.hpp>

#include "store/games/auditor.hpp"
#include "store/record/sources.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr std::size_t records_at_once = 1024;

/// A log that has passed its audit.
struct SoundLog {
    RecordSpool records{};
    bool has_seals = false;
    std::optional<House> house{};
    Seq events = 0;
    Seq last = 0;  ///< Of the events that are to be stored.
};

/// Its records as they are to be stored: with tallies, and with seals even if the log has none.
class SealedRecords final : public RecordSource {
public:
    explicit SealedRecords(const SoundLog& log) : records_(log.records.read()), last_(log.last) {}

    const Record* next() override {
        const Record* const record = sealed_.event.seq < last_ ? records_->next() : nullptr;
        if (record == nullptr) return nullptr;
        sealed_ = sealer_.record(record->event, record->seal.has_value());
        sealed_.signature = record->signature;
        return &sealed_;
    }

private:
    std::unique_ptr<RecordSource> records_;
    Seq last_;
    Sealer sealer_;
    Record sealed_;
};

ReadAhead records_to_store(const SoundLog& log) { return ReadAhead(std::make_unique<SealedRecords>(log)); }

/// How far a stored game agrees with the log.
struct Overlap {
    GameId game;
    Seq events = 0;
    bool holds_whole_log = false;
    bool parts = false;    ///< After those events it has another.
    bool is_sound = true;  ///< Its seals and tallies are the log's too, and its signatures are good.

    auto merit() const { return std::tuple(is_sound, holds_whole_log, events); }
};

bool is_signed_as_well(const Record& stored, const Record& logged, const std::optional<House>& house) {
    return stored.signature == logged.signature ||
           (house && stored.seal && is_signed_by(house->key, *stored.receipt()));
}

Overlap overlap_with(const Database& database, GameId game, const SoundLog& log) {
    ReadAhead logged = records_to_store(log);
    const auto stored = read_game(database, game);
    for (Overlap overlap{game};; ++overlap.events) {
        const Record* const ours = stored->next();
        const Record* const theirs = logged.next();
        overlap.holds_whole_log = theirs == nullptr;
        if (ours == nullptr || theirs == nullptr) return overlap;
        overlap.parts = !ours->unreadable.empty() || !(ours->event == theirs->event);
        if (overlap.parts) return overlap;
        overlap.is_sound = overlap.is_sound && ours->seal == theirs->seal && ours->tally == theirs->tally &&
                           is_signed_as_well(*ours, *theirs, log.house);
    }
}

/// In the round in which the game parts from the log. Null if it was simply played otherwise.
SharedDamage damage_at_parting(const Database& database, const Overlap& overlap) {
    RoundReader rounds = Game(database, overlap.game, Sealing::required).rounds_from_shoe_of(overlap.events);
    while (const CheckedRound* round = rounds.next()) {
        if (round->as_found().last_seq() > overlap.events) return round->damage();
    }
    return nullptr;
}

struct Search {
    /// A game that begins with the whole log; else the longest that the log continues; else a damaged one of either
    /// kind.
    std::optional<Overlap> best;
    std::vector<Overlap> parting;
};

/// Games with the last event of each. Rows are only ever added, so while these stay the same, so does a search of them.
using Extents = std::vector<std::pair<GameId, Seq>>;

/// Those that start as the log does, and any that has the same secrets under another start.
std::vector<GameId> games_akin_to(const SoundLog& log, const Database& database) {
    const Receipt start = *SealedRecords(log).next()->receipt();
    if (!log.house) return games_with_seal(database, start);
    std::vector<GameId> games = database.games();
    std::erase_if(games, [&](GameId game) {
        const auto records = read_range(database, game, {1, 1});
        const Record* const first = records->next();
        if (first == nullptr) return true;
        const auto& setup = first->event.setup;
        return first->receipt() != start &&
               !(setup && setup->house && setup->house->commitment == log.house->commitment);
    });
    return games;
}

Extents extents_of(const std::vector<GameId>& games, const Database& database) {
    Extents extents;
    extents.reserve(games.size());
    for (const GameId game : games) extents.emplace_back(game, last_seq(database, game));
    return extents;
}

Search search_for(const SoundLog& log, const Database& database, const Extents& games) {
    Search search;
    for (const GameId game : games | std::views::keys) {
        const Overlap overlap = overlap_with(database, game, log);
        if (overlap.parts) {
            search.parting.push_back(overlap);
        } else if (!search.best || overlap.merit() > search.best->merit()) {
            search.best = overlap;
            if (overlap.is_sound && overlap.holds_whole_log) break;
        }
    }
    return search;
}

Imported store(Appender& appender, const SoundLog& log, const std::optional<Overlap>& overlap, const Watch& watch) {
    Imported result{
        .game = overlap ? overlap->game : appender.next_game_id(), .is_new = !overlap, .was_sealed = log.has_seals};
    std::vector<Record> batch;
    for (ReadAhead records = records_to_store(log); const Record* record = records.next();) {
        if (record->seal) result.receipt = *record->receipt();
        if (overlap && record->event.seq <= overlap->events) continue;
        ++result.events_added;
        if (record->seal && record->event.kind == Kind::settle) ++result.rounds_added;
        batch.push_back(*record);
        if (batch.size() < records_at_once) continue;

        appender.append(result.game, batch);
        batch.clear();
        try {
            watch.report("storing the game", record->event.seq, log.last);
        } catch (const Stopped&) {
            throw Stopped("stopped, and nothing was imported");
        }
    }
    appender.append(result.game, batch);
    return result;
}

Fault fork_fault(const Database& database, const Overlap& overlap) {
    const SharedDamage damage = damage_at_parting(database, overlap);
    return {.code = damage ? Fault::Code::damaged_where_log_parts : Fault::Code::dealt_twice,
            .game = overlap.game,
            .number = overlap.events + 1,
            .detail = damage_text(damage)};
}

/// What is stored is the very copy that was audited, and other writers do not wait while JSON is parsed.
std::variant<SoundLog, Report> read_and_audit(const std::filesystem::path& file, const Watch& watch) {
    SoundLog log;
    Auditor auditor(GameId{1}, Sealing::optional);
    for (Lookahead records(read_log(file, watch)); const Record* record = records.next();) {
        auditor.check(*record, records);
        if (!auditor.has_faults()) log.records.add(*record);
    }
    auditor.finish();
    if (Report report{.faults = auditor.take_faults()}; !report.ok()) return report;
    log.has_seals = auditor.expects_seals();
    log.house = auditor.state().setup->house;
    log.events = auditor.state().seq;
    log.last = log.house ? auditor.report().receipt->seq : log.events;
    return log;
}

}  // namespace

std::variant<Imported, Report> import_log(const std::filesystem::path& log, const std::filesystem::path& database_file,
                                          const Watch& watch, const std::function<void()>& before_storing) {
    const auto audited = read_and_audit(log, watch);
    if (const auto* report = std::get_if<Report>(&audited)) return *report;
    const auto& sound = std::get<SoundLog>(audited);

    before_storing();
    const Database database = Database::open_to_write(database_file, Durability::full, watch);
    Imported imported;
    // Comparing a long log with its stored copy takes long, so that is done before others are made to wait.
    const auto akin_games = [&] { return extents_of(games_akin_to(sound, database), database); };
    const Extents searched = akin_games();
    Search search = search_for(sound, database, searched);
    const auto is_fork = [&] { return sound.house && !search.parting.empty(); };
    const auto has_damaged_copy = [&] { return search.best && !search.best->is_sound; };
    transact(database, [&](Appender& appender) {
        if (const Extents now = akin_games(); now != searched) search = search_for(sound, database, now);
        if (!is_fork() && !has_damaged_copy()) imported = store(appender, sound, search.best, watch);
    });
    if (is_fork()) return Report{.faults = {fork_fault(database, search.parting.front())}};
    if (has_damaged_copy()) return verify(database, {search.best->game}, watch);
    for (const Overlap& twin : search.parting) {
        if (imported.is_new && !imported.damaged_twin) imported.damaged_twin = damage_at_parting(database, twin);
    }
    imported.dropped_open_round = sound.last < sound.events;
    database.finish_writing();
    return imported;
}

}  // namespace blackjack
