#pragma once

#include <filesystem>
#include <vector>

#include "blackjack/database.hpp"
#include "store/format/seal.hpp"

namespace blackjack {

/// Copies a log's records, sound or not, into a new database as game 1. A record without a seal is given its own.
class ScratchGame {
public:
    static constexpr GameId game{1};

    explicit ScratchGame(const std::filesystem::path& file)
        : database_(Database::open_to_write(file, Durability::normal)) {}

    /// Leaves out a record that is unreadable or that its `seq` puts nowhere near the last.
    void add(const Record& record);
    const Database& finish();

private:
    Database database_;
    Sealer sealer_;
    std::vector<Record> batch_;
    Seq last_ = 0;
};

}  // namespace blackjack
