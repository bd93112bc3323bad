// Turns the rows of `events` and `seals` into records.
#pragma once

#include "store/sqlite/connection.hpp"

namespace blackjack {

/// Every column of `events` but `game` in a database of this format: `setup`, and then the fields in their order.
std::string event_columns(Format format);
/// And of `seals`.
std::string seal_columns(Format format);

/// Fills in an empty record of a game in this format from `event_columns`. What is wrong with the row goes in
/// `Record::unreadable`.
void read_event_row(Columns row, Format format, Record& record);

/// From `seal_columns`; nothing if the row is malformed.
std::optional<Checkpoint> read_seal_row(Columns row);

/// A `game` or `seq`. Throws Damage if it is no whole number, which no STRICT table allows.
std::int64_t read_key(sqlite3_value* column);
std::int64_t read_key(const SQLite::Column& column);

}  // namespace blackjack
