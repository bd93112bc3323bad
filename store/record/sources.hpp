// Where records come from, apart from a database: a log, a scratch file, or another source on another thread.
#pragma once

#include "store/record/event_json.hpp"
#include "store/system/files.hpp"

namespace blackjack {

/// Gives the records of its source, and any failure in its place among them. Once the source proves long, another
/// thread reads it while the caller is at work. It must not be one that may wait for ever, as a pipe may.
class ReadAhead final : public RecordSource {
public:
    explicit ReadAhead(std::unique_ptr<RecordSource> source) : source_(std::move(source)) {}

    const Record* next() override;

private:
    struct Batch {
        std::vector<Record> records;
        bool is_last = false;
        std::exception_ptr failure{};
    };

    void turn_to_next_batch();
    Batch read_batch(std::vector<Record> room);

    std::unique_ptr<RecordSource> source_;
    bool source_has_ended_ = false;  ///< For the other thread alone.
    std::size_t read_directly_ = 0;
    Batch current_;
    std::size_t position_ = 0;
    std::vector<std::future<Batch>> coming_;
    Workers reader_{1};  ///< Last, so that it ends before what it uses.
};

/// A JSON Lines log. Throws Error if the file is no log at all; a bad line in a log is an unreadable record.
class LogReader final : public RecordSource {
public:
    explicit LogReader(const std::filesystem::path& file, SealsAndTimes seals_and_times = SealsAndTimes::read,
                       Watch watch = {});

    const Record* next() override;

private:
    void parse(std::string_view line);

    LineReader lines_;
    SealsAndTimes seals_and_times_;
    Watch watch_;
    Format format_ = newest_format;  ///< The game's own, if its start can be read.
    bool may_be_a_bots_ = false;     ///< All that a bot was shown is a log, unless the game is seeded.
    Record record_;
    bool first_is_waiting_ = true;
};

/// A `LogReader` for those who read to the end: a long file is parsed on another thread.
std::unique_ptr<RecordSource> read_log(const std::filesystem::path& file, const Watch& watch,
                                       SealsAndTimes seals_and_times = SealsAndTimes::read);

// Records that wait to be stored, as the lines of a log that nobody else can change.

class RecordSpool {
public:
    /// The first must be a sound game_start, and the rest readable. Tallies are not kept.
    void add(const Record& record);

    /// All that have been added, of which there must be no more. It may be called again, and from any thread.
    std::unique_ptr<RecordSource> read() const;

private:
    Spool lines_;
};

}  // namespace blackjack
