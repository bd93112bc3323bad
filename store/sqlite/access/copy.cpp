#include "store/sqlite/access/copy.hpp"

#include <SQLiteCpp/Backup.h>
#include <fmt/format.h>

#include <blackjack/work.hpp>
#include "store/sqlite/open.hpp"
#include "store/system/interrupts.hpp"

namespace blackjack {

void copy_pages(SQLite::Database& source, const std::filesystem::path& file, const std::function<bool()>& is_wanted) {
    constexpr int pages_at_once = 1000;
    std::filesystem::resize_file(file, 0);
    const auto copy = open_sqlite(file, SQLITE_OPEN_READWRITE);
    copy->exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    try {
        for (SQLite::Backup backup(*copy, source); is_wanted() && backup.executeStep(pages_at_once) != SQLITE_DONE;) {
            if (interrupted()) throw Interrupted("stopped while copying");
            const int pages = backup.getTotalPageCount();
            report_progress("copying", pages - backup.getRemainingPageCount(), pages);
        }
    } catch (const SQLite::Exception& failure) {
        if (failure.getErrorCode() != SQLITE_FULL && failure.getErrorCode() != SQLITE_IOERR_WRITE) throw;
        throw Error(fmt::format("cannot write the copy ({}): check its disk and the free space there", failure.what()));
    }
}

}  // namespace blackjack
