#include "store/sqlite/additions.hpp"

#include <fmt/format.h>

#include "engine/dealing/crypto.hpp"
#include <blackjack/text.hpp>
#include "store/sqlite/connection.hpp"

namespace blackjack {
namespace {

void add_rows(SQLite::Database& database, const std::string& table, std::set<Seal>& digests) {
    for (SQLite::Statement rows(database, fmt::format(R"(SELECT * FROM "{}")", replace_all(table, "\"", "\"\"")));
         rows.executeStep();) {
        std::string row = table;
        for (int column = 0; column < rows.getColumnCount(); ++column) {
            const std::string value = rows.getColumn(column).getString();
            row += fmt::format(" {}:{}", value.size(), value);
        }
        digests.insert(sha256(row));
    }
}

}  // namespace

std::set<Seal> additions_to(const Database& database) {
    Connection& connection = *database.connection();
    return connection.guarded([&] {
        std::set<Seal> digests;
        const Query objects = connection.query(
            "SELECT name, type = 'table' AND rootpage > 0 FROM sqlite_schema "
            "WHERE name NOT IN ('events', 'seals') AND name NOT LIKE 'sqlite!_%' ESCAPE '!'");
        while (objects->executeStep()) {
            const std::string name = objects->getColumn(0).getString();
            digests.insert(sha256(name));
            if (objects->getColumn(1).getInt() != 0) add_rows(connection.sql(), name, digests);
        }
        return digests;
    });
}

}  // namespace blackjack
