// Records that wait to be stored, as the lines of a log that nobody else can change.
#pragma once

#include <memory>
#include <string>

#include "blackjack/record.hpp"
#include "store/system/scratch.hpp"

namespace blackjack {

class RecordSpool {
public:
    /// The first must be a sound game_start, and the rest readable. Tallies are not kept.
    void add(const Record& record);

    /// All that have been added, of which there must be no more. It may be called again, and from any thread.
    std::unique_ptr<RecordSource> read() const;

private:
    Spool lines_;
    std::string line_;
};

}  // namespace blackjack
