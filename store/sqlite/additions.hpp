// What a database's owner has added to it.
#pragma once

#include <set>

#include "blackjack/database.hpp"

namespace blackjack {

/// A digest of each table, view and index by its name, and of each row in the tables that are not ours.
std::set<Seal> additions_to(const Database& database);

}  // namespace blackjack
