#include "blackjack/database.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "store/sqlite/access/connection.hpp"
#include "store/sqlite/queries.hpp"
#include "store/sqlite/rows.hpp"

namespace blackjack {

Database Database::open_to_read(const std::filesystem::path& file) {
    return Database(std::make_shared<Connection>(file, std::nullopt));
}

Database Database::open_to_write(const std::filesystem::path& file, Durability durability) {
    return Database(std::make_shared<Connection>(file, durability));
}

std::vector<GameId> Database::games() const {
    std::set<GameId> found;
    connection_->guarded([&] {
        for (const char* table : {"events", "seals"}) {
            // One seek for each game, not a scan of its rows.
            const std::string next_game =
                fmt::format("SELECT game FROM {} WHERE game >= ? ORDER BY game LIMIT 1", table);
            for (std::int64_t from = std::numeric_limits<std::int64_t>::min();;) {
                const Query row = connection_->query(next_game, from);
                if (!row->executeStep()) break;
                const std::int64_t game = read_key(row->getColumn(0));
                found.insert(GameId{game});
                if (game < from || game == std::numeric_limits<std::int64_t>::max()) break;
                from = game + 1;
            }
        }
    });
    return {found.begin(), found.end()};
}

GameSummary Database::summary(GameId game) const {
    GameSummary summary{.game = game, .events = last_seq(*this, game)};
    const auto start = read_range(*this, game, {1, 1});
    if (const Record* first = start->next(); first != nullptr && first->event.setup) {
        summary.setup = first->event.setup;
        summary.started = first->event.at.value_or(Timestamp{});
    }
    if (const auto last = checkpoint_at_or_before(*this, game, summary.events)) {
        summary.tally = last->tally;
        summary.receipt = last->receipt;
    }
    summary.open = summary.events > (summary.receipt ? summary.receipt->seq : 1);
    return summary;
}

std::unique_ptr<RecordSource> Database::read(GameId game) const {
    return read_range(*this, game, {.last = last_seq(*this, game)});
}

}  // namespace blackjack
