#include "store/log/import.hpp"

#include "store/audit/auditor.hpp"
#include "store/files/scratch.hpp"
#include "store/log/event_json.hpp"
#include "store/log/log_reader.hpp"
#include "store/sqlite/append.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr std::size_t records_at_once = 1024;

/// Passes records on and keeps a copy. Later passes then read exactly what was audited, even from a pipe.
class Tee final : public RecordSource {
public:
    Tee(const std::filesystem::path& log, const std::filesystem::path& copy) : log_(log), copy_(copy) {}

    const Record* next() override {
        const Record* const record = log_.next();
        if (record != nullptr) {
            copy_.write(log_line(record->event) + "\n");
        } else {
            copy_.commit();
        }
        return record;
    }

private:
    LogReader log_;
    WholeFile copy_;
};

/// A stored game and how many of the log's events it already has.
struct Overlap {
    GameId game;
    Seq events;
};

/// A game that begins with the whole log; else the longest that the log continues.
std::optional<Overlap> find_overlap(const Database& database, const std::filesystem::path& log) {
    LogReader records(log);
    const Record* record = records.next();
    std::vector<std::pair<GameId, std::unique_ptr<RecordSource>>> matching;
    for (const GameId game : games_with_seal(database, {1, *Sealer().record(record->event).seal})) {
        matching.emplace_back(game, database.read(game));
    }
    std::optional<Overlap> continued;
    Seq agreed = 0;
    for (; record != nullptr && !matching.empty(); record = records.next(), ++agreed) {
        std::erase_if(matching, [&](const auto& candidate) {
            const Record* const stored = candidate.second->next();
            if (stored == nullptr && (!continued || continued->events < agreed)) continued = {candidate.first, agreed};
            return stored == nullptr || !stored->unreadable.empty() || !(stored->event == record->event);
        });
    }
    return matching.empty() ? continued : Overlap{matching.front().first, agreed};
}

Imported store(const Database& database, Appender& appender, const std::filesystem::path& log) {
    const auto overlap = find_overlap(database, log);
    Imported result{.game = overlap ? overlap->game : appender.next_game_id(), .is_new = !overlap};
    LogReader records(log);
    Sealer sealer;
    std::vector<Record> batch;
    while (const Record* record = records.next()) {
        Record sealed = sealer.record(record->event);
        if (overlap && sealed.event.seq <= overlap->events) continue;
        ++result.events_added;
        if (sealed.seal && sealed.event.round > 0) ++result.rounds_added;
        batch.push_back(std::move(sealed));
        if (batch.size() < records_at_once) continue;
        appender.append(result.game, batch);
        batch.clear();
    }
    appender.append(result.game, batch);
    result.receipt = sealer.last().receipt;
    return result;
}

}  // namespace

std::variant<Imported, Report> import_log(const std::filesystem::path& log,
                                          const std::filesystem::path& database_file) {
    const ScratchFolder scratch;
    const std::filesystem::path copy = scratch.path() / "log.jsonl";
    Tee records(log, copy);
    Report report = verify_log(records);
    if (!report.ok()) return report;

    const Database database = Database::open_to_write(database_file);
    Imported result;
    transact(database, [&](Appender& appender) { result = store(database, appender, copy); });
    result.was_sealed = report.games.front().sealed;
    return result;
}

}  // namespace blackjack
