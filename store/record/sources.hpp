#pragma once

#include <filesystem>
#include <optional>

#include "blackjack/record.hpp"
#include "store/format/event_parser.hpp"
#include "store/system/line_reader.hpp"

namespace blackjack {

/// A JSON Lines log. Throws Error if the file is no log at all; a bad line in a log is an unreadable record.
class LogReader final : public RecordSource {
public:
    explicit LogReader(const std::filesystem::path& file, SealsAndTimes seals_and_times = SealsAndTimes::read);

    const Record* next() override;

private:
    void parse(std::string_view line);

    LineReader lines_;
    SealsAndTimes seals_and_times_;
    Format format_ = newest_format;  ///< The game's own, if its start can be read.
    bool may_be_a_bots_ = false;     ///< All that a bot was shown is a log, unless the game is seeded.
    Record record_;
    bool first_is_waiting_ = true;
};

/// A `LogReader` for those who read to the end: a long file is parsed on another thread.
std::unique_ptr<RecordSource> read_log(const std::filesystem::path& file,
                                       SealsAndTimes seals_and_times = SealsAndTimes::read);

}  // namespace blackjack
