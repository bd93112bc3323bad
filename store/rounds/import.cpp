#include "store/rounds/import.hpp"

#include <tuple>

#include "store/rounds/auditor.hpp"
#include "store/rounds/game.hpp"
#include "store/rounds/log_copy.hpp"
#include "store/sqlite/append.hpp"
#include "store/sqlite/queries.hpp"
#include "store/system/interrupts.hpp"

namespace blackjack {
namespace {

constexpr std::size_t records_at_once = 1024;

/// The records of a verified copy as they are to be stored, which for a log without seals is with them.
class SealedRecords final : public RecordSource {
public:
    explicit SealedRecords(const LogCopy& log)
        : records_(log.database.read(LogCopy::game)), has_seals_(log.has_seals) {}

    const Record* next() override {
        const Record* const record = records_->next();
        if (record == nullptr || has_seals_) return record;
        return &(sealed_ = sealer_.record(record->event));
    }

private:
    std::unique_ptr<RecordSource> records_;
    bool has_seals_;
    Sealer sealer_;
    Record sealed_;
};

/// How far a stored game agrees with the log.
struct Overlap {
    GameId game;
    Seq events = 0;
    bool holds_whole_log = false;
    bool parts = false;    ///< After those events it has another.
    bool is_sound = true;  ///< Its seals and tallies are the log's too.

    auto merit() const { return std::tuple(is_sound, holds_whole_log, events); }
};

Overlap overlap_with(const Database& database, GameId game, const LogCopy& log) {
    SealedRecords logged(log);
    const auto stored = database.read(game);
    for (Overlap overlap{game};; ++overlap.events) {
        const Record* const ours = stored->next();
        const Record* const theirs = logged.next();
        overlap.holds_whole_log = theirs == nullptr;
        if (ours == nullptr || theirs == nullptr) return overlap;
        overlap.parts = !ours->unreadable.empty() || !(ours->event == theirs->event);
        if (overlap.parts) return overlap;
        overlap.is_sound = overlap.is_sound && ours->seal == theirs->seal && ours->tally == theirs->tally;
    }
}

/// In the round in which the game parts from the log. Empty if it was simply played otherwise.
std::string damage_at_parting(const Database& database, const Overlap& overlap) {
    RoundReader rounds = Game(database, overlap.game, Sealing::required).rounds_from_shoe_of(overlap.events);
    while (const CheckedRound* round = rounds.next()) {
        if (round->as_found().last_seq() > overlap.events) return round->damage();
    }
    return "";
}

struct Search {
    /// A game that begins with the whole log; else the longest that the log continues; else a damaged one of either
    /// kind.
    std::optional<Overlap> best;
    std::vector<Overlap> parting;
};

Search search_for(const LogCopy& log, const Database& database) {
    Search search;
    for (const GameId game : games_with_seal(database, {1, *SealedRecords(log).next()->seal})) {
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

Imported store(Appender& appender, const LogCopy& log, const std::optional<Overlap>& overlap) {
    Imported result{
        .game = overlap ? overlap->game : appender.next_game_id(), .is_new = !overlap, .was_sealed = log.has_seals};
    std::vector<Record> batch;
    for (SealedRecords records(log); const Record* record = records.next();) {
        if (record->seal) result.receipt = {record->event.seq, *record->seal};
        if (overlap && record->event.seq <= overlap->events) continue;
        ++result.events_added;
        if (record->seal && record->event.round > 0) ++result.rounds_added;
        batch.push_back(*record);
        if (batch.size() < records_at_once) continue;
        if (interrupted()) throw Interrupted("stopped, and nothing was imported");
        appender.append(result.game, batch);
        batch.clear();
    }
    appender.append(result.game, batch);
    return result;
}

}  // namespace

std::variant<Imported, Report> import_log(const std::filesystem::path& log, const std::filesystem::path& database_file,
                                          const std::function<void()>& before_storing) {
    // What is stored is the very copy that was audited, and other writers do not wait while JSON is parsed.
    Auditor auditor(LogCopy::game, Sealing::optional);
    const LogCopy copy = copy_log(log, [&](const Record& record) {
        auditor.check(record);
        return true;
    });
    auditor.finish();
    Report report{.faults = auditor.take_faults()};
    if (!report.ok()) return report;

    before_storing();
    const Database database = Database::open_to_write(database_file);
    Imported imported;
    Search search;
    const auto may_store = [&] { return !search.best || search.best->is_sound; };
    transact(database, [&](Appender& appender) {
        search = search_for(copy, database);
        if (may_store()) imported = store(appender, copy, search.best);
    });
    if (!may_store()) {
        audit(*database.read(search.best->game), Auditor(search.best->game, Sealing::required), report);
        return report;
    }
    for (const Overlap& twin : search.parting) {
        if (imported.is_new && imported.damaged_twin.empty()) imported.damaged_twin = damage_at_parting(database, twin);
    }
    return imported;
}

}  // namespace blackjack
