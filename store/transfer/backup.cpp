#include <blackjack/transfer.hpp>
#include <fmt/format.h>

#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

/// The last seal vouches for all before it, so only that and any open round are compared.
bool is_start_of_game(const Database& earlier, const Database& later, GameId game) {
    const Seq last = last_seq(earlier, game);
    const SeqRange ending{checkpoint_at_or_before(earlier, game, last).value_or(Checkpoint{}).receipt.seq, last};
    const auto old_records = read_range(earlier, game, ending);
    const auto new_records = read_range(later, game, ending);
    while (const Record* old_record = old_records->next()) {
        const Record* const new_record = new_records->next();
        if (new_record == nullptr || new_record->event != old_record->event || new_record->seal != old_record->seal)
            return false;
    }
    return true;
}

bool is_earlier_copy(const fs::path& file, const fs::path& database, const Watch& watch) {
    if (!is_database_file(file)) return false;
    const Database later = Database::open_to_read(database, watch);
    try {
        const Database earlier = Database::open_to_read(file, watch);
        if (!std::ranges::includes(additions_to(later), additions_to(earlier)))
            throw Error(
                fmt::format("{} has a table, a view, an index or a row of your own that {} lacks, so it is left as it "
                            "is: choose another name",
                            display_name(file), display_name(database)));
        return std::ranges::all_of(earlier.games(),
                                   [&](GameId game) { return is_start_of_game(earlier, later, game); });
    } catch (const Damage& damage) {
        throw Error(fmt::format("cannot tell whether {} is an earlier copy, so it is left as it is: {}",
                                display_name(file), damage.what()));
    }
}

}  // namespace

OutputFile backup_file(const fs::path& file, const fs::path& database, const Watch& watch) {
    Database::open_to_read(database, watch);  // a database that is not there is the first thing to say
    std::error_code absent;
    if (fs::equivalent(file, database, absent))
        throw Error(display_name(file) + " is the database itself: name the copy that is to be written");
    // SQLite would take what is in such a file for the copy's own latest changes.
    for (const char* ending : {"-wal", "-journal"}) {
        if (fs::exists(fs::weakly_canonical(file, absent).string() + ending, absent))
            throw Error(fmt::format("{0}{1} is there, so {0} is in use or was cut off: choose another name",
                                    display_name(file), ending));
    }
    const std::string kind = "an earlier copy of " + display_name(database);
    return {file,
            {kind, [database, watch](const fs::path& there) { return is_earlier_copy(there, database, watch); },
             fs::status(database).permissions()},
            watch.stop};  // it holds the same seeds
}

Report back_up(const fs::path& database, OutputFile& backup, const Watch& watch) {
    Report report;
    backup.make([&](const fs::path& draft) {
        Database::open_to_read(database, watch).connection()->copy_to(draft);
        try {
            const Database copy = Database::open_to_read(draft, watch);
            if (!copy.games().empty()) report = verify(copy, {}, watch);
        } catch (const Damage& damage) {
            report.faults.push_back({.detail = damage.what()});
        }
        for (Fault& fault : report.faults)
            fault.detail = replace_all(fault.detail, display_name(draft), display_name(database));
        return report.ok();
    });
    return report;
}

}  // namespace blackjack
