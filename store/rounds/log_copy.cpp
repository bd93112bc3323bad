#include "store/rounds/log_copy.hpp"

#include <algorithm>

#include "engine/game/replay.hpp"
#include "engine/rules/evolve.hpp"
#include "store/format/event_parser.hpp"
#include "store/games/auditor.hpp"
#include "store/sqlite/append.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr std::size_t records_at_once = 4096;
constexpr Seq widest_gap = 1000;  // one mistyped `seq` must not push out all that follows it

/// Empty if the record can be kept.
std::string reason_to_leave_out(const Record& record, Seq previous) {
    if (!record.unreadable.empty()) return unreadable_text(record);
    if (record.signature && !record.seal) return "it has a signature, but no seal";
    if (record.event.seq > previous && record.event.seq <= previous + widest_gap) return "";
    return *out_of_order(previous, record.event.seq);
}

}  // namespace

LogCopy copy_log(RecordSource& log, const std::function<bool(const Record&)>& watch) {
    LogCopy copy{scratch_database()};
    std::vector<Record> batch;
    const auto store_batch = [&] {
        transact(copy.database, [&](Appender& appender) { appender.insert(LogCopy::game, batch); });
        batch.clear();
    };

    Event last;
    Table table;
    Tally tally;  // a log has none, and the row of each seal needs one
    for (const Record* record = log.next(); record != nullptr && watch(*record); record = log.next()) {
        copy.has_seals = copy.has_seals || record->seal || (record->event.setup && record->event.setup->house);
        if (std::string reason = reason_to_leave_out(*record, last.seq); !reason.empty()) {
            if (copy.left_out.size() < most_faults_listed)
                copy.left_out.push_back({.round = last.round, .line = record->line, .message = std::move(reason)});
            continue;
        }
        last = record->event;
        apply(table, last);
        if (last.kind == Kind::settle && !table.open) {
            tally.add(table.net());
            tally.pushes =
                std::max<RoundNumber>(last.round - tally.wins - tally.losses, 0);  // for any that are missing
        }
        batch.emplace_back(*record).tally = tally;
        if (batch.size() == records_at_once) store_batch();
    }
    store_batch();
    return copy;
}

}  // namespace blackjack
