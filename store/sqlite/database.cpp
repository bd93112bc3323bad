#include "blackjack/database.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "store/sqlite/connection.hpp"
#include "store/sqlite/queries.hpp"
#include "store/sqlite/rows.hpp"

namespace blackjack {
namespace {

/// The next games of a table, with one seek for each and no scan of their rows. It takes few enough to hold nobody up.
std::vector<GameId> games_from(Connection& connection, const std::string& next_games, std::int64_t from) {
    std::vector<GameId> games;
    for (const Query rows = connection.query(next_games, from); rows->executeStep();) {
        const std::int64_t game = read_key(rows->getColumn(0));
        if (game < from) throw Damage(connection.name() + " is damaged: its rows are out of order");
        games.push_back(GameId{game});
    }
    return games;
}

}  // namespace

Database Database::open_to_read(const std::filesystem::path& file) { return Database(connect_to_read(file)); }

Database Database::open_to_write(const std::filesystem::path& file, Durability durability) {
    return Database(connect_to_write(file, durability));
}

std::vector<GameId> Database::games() const {
    std::vector<GameId> all;
    for (const char* table : {"events", "seals"}) {
        const std::string next_games = fmt::format(
            "WITH RECURSIVE found(id) AS (SELECT min(game) FROM {0} WHERE game >= ? UNION ALL "
            "SELECT (SELECT min(game) FROM {0} WHERE game > id) FROM found WHERE id IS NOT NULL LIMIT 1000) "
            "SELECT id FROM found WHERE id IS NOT NULL",
            table);
        for (std::int64_t from = std::numeric_limits<std::int64_t>::min();; from = number(all.back()) + 1) {
            const auto more = connection_->guarded([&] { return games_from(*connection_, next_games, from); });
            all.insert(all.end(), more.begin(), more.end());
            if (more.empty() || number(more.back()) == std::numeric_limits<std::int64_t>::max()) break;
        }
    }
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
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
