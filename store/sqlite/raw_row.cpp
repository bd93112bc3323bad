#include <fmt/format.h>

#include <blackjack/json.hpp>
#include "store/sqlite/connection.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {

std::string raw_row_json(const Database& database, GameId game, Seq seq) {
    Connection& connection = *database.connection();
    return connection.guarded([&] {
        Json object{{"seq", seq}};
        const std::string seal = fmt::format(
            "SELECT lower(hex(hash)) AS seal{} FROM seals",
            connection.format() >= fair_games_since ? ", nullif(lower(hex(signature)), '') AS signature" : "");
        for (const std::string& selection : {std::string("SELECT * FROM events"), seal}) {
            const Query row = connection.query(selection + " WHERE game = ? AND seq = ?", number(game), seq);
            if (!row->executeStep()) continue;
            for (int index = 0; index < row->getColumnCount(); ++index) {
                const SQLite::Column column = row->getColumn(index);
                if (column.isInteger()) {
                    object[column.getName()] = column.getInt64();
                } else if (!column.isNull()) {
                    const char* const text = column.getText();
                    object[column.getName()] = std::string(text, static_cast<std::size_t>(column.getBytes()));
                }
            }
        }
        object.erase("game");
        return json_line(object);
    });
}

}  // namespace blackjack
