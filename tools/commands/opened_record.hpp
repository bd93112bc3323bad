#pragma once

#include <optional>

#include "blackjack/database.hpp"
#include "store/system/scratch.hpp"
#include "tools/commands/commands.hpp"

namespace blackjack {

/// The database of a command that takes `--db`, or in its place a FILE, which may be a log.
class OpenedRecord {
public:
    explicit OpenedRecord(const Options& options) : database_(open(options)) {}

    const Database& database() const { return database_; }

private:
    Database open(const Options& options);

    std::optional<ScratchFolder> scratch_;
    Database database_;
};

}  // namespace blackjack
