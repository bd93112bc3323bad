
#include "store/format/json.hpp"
#include "store/sqlite/access/connection.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {

std::string raw_row_json(const Database& database, GameId game, Seq seq) {
    Connection& connection = *database.connection();
    return connection.guarded([&] {
        Json object{{"seq", seq}};
        for (const char* sql : {"SELECT * FROM events WHERE game = ? AND seq = ?",
                                "SELECT lower(hex(hash)) AS seal FROM seals WHERE game = ? AND seq = ?"}) {
            const Query row = connection.query(sql, number(game), seq);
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
