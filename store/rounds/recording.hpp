// What the recorder offers beyond its public header.
#pragma once

#include "blackjack/recorder.hpp"

namespace blackjack {

/// Throws Error, saying where things stand, if the file has been renamed or deleted. Every commit asks that too; this
/// is for the time since the last.
void require_in_place(const Database& database);

/// The last call for a database that was opened to write. Throws Error if the file alone does not hold everything,
/// unless another writer is still there to see to that.
void finish_writing(const Database& database);

}  // namespace blackjack
