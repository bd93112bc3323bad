// Recorded games as tests of today's engine. Seals and times play no part.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "store/rounds/round_reader.hpp"

namespace blackjack {

/// A place in a record, with what led up to it.
struct PlaceInRound {
    Round round{};
    std::size_t index = 0;  ///< In `round.records`; one past the last where the record has ended.

    const Record* record() const { return index < round.records.size() ? &round.records[index] : nullptr; }
};

struct Regression {
    PlaceInRound place;
    std::string reason;
    std::optional<Event> expected{};
};

/// The first place where the engine does not give what was recorded.
std::optional<Regression> find_regression(std::unique_ptr<RecordSource> record);

/// The first event at which two records part. Who started a game, and where an excerpt came from, do not count.
std::optional<std::pair<PlaceInRound, PlaceInRound>> find_parting(std::unique_ptr<RecordSource> left,
                                                                  std::unique_ptr<RecordSource> right);

struct Rerecording {
    std::int64_t rounds = 0;
    std::int64_t rounds_changed = 0;
    std::int64_t choices_dropped = 0;  ///< No longer legal, or no longer reached.
    std::int64_t choices_added = 0;    ///< A stand or a decline, where the recorded choices ran out.
    Money net_before{};
    Money net_after{};
};

/// Plays a log again from its seed and choices, round by round, and replaces it. Throws Damage if a line is unreadable.
Rerecording rerecord(const std::filesystem::path& log);

}  // namespace blackjack
