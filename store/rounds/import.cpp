#include "store/rounds/import.hpp"

#include "store/log/log_reader.hpp"
#include "store/rounds/auditor.hpp"
#include "store/rounds/log_copy.hpp"
#include "store/sqlite/append.hpp"
#include "store/sqlite/queries.hpp"
#include "store/system/scratch.hpp"

namespace blackjack {
namespace {

constexpr std::size_t records_at_once = 1024;

/// Passes a log's records on and keeps a copy, so that what is stored is exactly what was audited, even from a pipe,
/// and other writers do not wait while JSON is parsed.
class Tee final : public RecordSource {
public:
    Tee(LogReader& log, ScratchGame& copy) : log_(log), copy_(copy) {}

    const Record* next() override {
        const Record* const record = log_.next();
        if (record != nullptr) copy_.add(*record);
        return record;
    }

private:
    LogReader& log_;
    ScratchGame& copy_;
};

/// A stored game and how many of the log's events it already has.
struct Overlap {
    GameId game;
    Seq events;
};

/// A game that begins with the whole log; else the longest that the log continues.
std::optional<Overlap> find_overlap(const Database& database, const Database& log) {
    const auto records = log.read(ScratchGame::game);
    const Record* record = records->next();
    std::vector<std::pair<GameId, std::unique_ptr<RecordSource>>> matching;
    for (const GameId game : games_with_seal(database, {1, *record->seal})) {
        matching.emplace_back(game, database.read(game));
    }
    std::optional<Overlap> continued;
    Seq agreed = 0;
    for (; record != nullptr && !matching.empty(); record = records->next(), ++agreed) {
        std::erase_if(matching, [&](const auto& candidate) {
            const Record* const stored = candidate.second->next();
            if (stored == nullptr && (!continued || continued->events < agreed)) continued = {candidate.first, agreed};
            return stored == nullptr || !stored->unreadable.empty() || !(stored->event == record->event);
        });
    }
    return matching.empty() ? continued : Overlap{matching.front().first, agreed};
}

Imported store(const Database& database, Appender& appender, const Database& log) {
    const auto overlap = find_overlap(database, log);
    const GameSummary whole = log.summary(ScratchGame::game);
    Imported result{
        .game = overlap ? overlap->game : appender.next_game_id(), .is_new = !overlap, .receipt = *whole.receipt};
    const auto missing = read_range(log, ScratchGame::game, {overlap ? overlap->events + 1 : 1, whole.events});
    std::vector<Record> batch;
    while (const Record* record = missing->next()) {
        ++result.events_added;
        if (record->seal && record->event.round > 0) ++result.rounds_added;
        batch.push_back(*record);
        if (batch.size() < records_at_once) continue;
        appender.append(result.game, batch);
        batch.clear();
    }
    appender.append(result.game, batch);
    return result;
}

}  // namespace

std::variant<Imported, Report> import_log(const std::filesystem::path& log,
                                          const std::filesystem::path& database_file) {
    LogReader lines(log);
    const ScratchFolder scratch;
    ScratchGame copy(scratch.path() / "log.db");
    Tee records(lines, copy);
    Report report = verify_log(records);
    if (!report.ok()) return report;

    const Database& audited = copy.finish();
    const Database database = Database::open_to_write(database_file);
    Imported result;
    transact(database, [&](Appender& appender) { result = store(database, appender, audited); });
    result.was_sealed = report.games.front().sealed;
    return result;
}

}  // namespace blackjack
