#include "tools/commands/opened_record.hpp"

#include <fmt/format.h>

#include "store/log/log_reader.hpp"
#include "store/rounds/log_copy.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {

Database OpenedRecord::open(const Options& options) {
    if (options.operands.empty()) return Database::open_to_read(options.db);
    const std::string& file = options.operands.front();
    if (is_database_file(file)) return Database::open_to_read(file);

    LogReader log(file);
    ScratchGame copy(scratch_.emplace().path() / "log.db");
    while (const Record* record = log.next()) {
        if (!record->unreadable.empty())
            throw Damage(fmt::format("{}:{}: {}", display_name(file), record->line, record->unreadable));
        copy.add(*record);
    }
    return copy.finish();
}

}  // namespace blackjack
