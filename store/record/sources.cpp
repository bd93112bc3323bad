#include "store/record/sources.hpp"

#include <blackjack/json.hpp>

namespace blackjack {
namespace {

constexpr std::size_t records_in_a_batch = 2048;
constexpr std::size_t batches_ahead = 6;

}  // namespace

const Record* ReadAhead::next() {
    if (read_directly_ < records_in_a_batch) {
        ++read_directly_;
        return source_->next();
    }
    while (position_ == current_.records.size() && !current_.is_last) turn_to_next_batch();
    if (position_ < current_.records.size()) return &current_.records[position_++];
    if (current_.failure) std::rethrow_exception(current_.failure);
    return nullptr;
}

void ReadAhead::turn_to_next_batch() {
    while (coming_.size() < batches_ahead) {
        coming_.push_back(reader_.run(
            [this, room = std::exchange(current_.records, {})]() mutable { return read_batch(std::move(room)); }));
    }
    current_ = coming_.front().get();
    coming_.erase(coming_.begin());
    position_ = 0;
}

ReadAhead::Batch ReadAhead::read_batch(std::vector<Record> room) {
    Batch batch{.records = std::move(room)};
    batch.records.clear();
    try {
        while (!source_has_ended_ && batch.records.size() < records_in_a_batch) {
            const Record* const record = source_->next();
            source_has_ended_ = record == nullptr;
            if (record != nullptr) batch.records.push_back(*record);
        }
    } catch (...) {
        source_has_ended_ = true;
        batch.failure = std::current_exception();
    }
    batch.is_last = source_has_ended_;
    return batch;
}

namespace {

/// What a bot is told besides the events.
bool is_said_to_a_bot(std::string_view line) {
    const auto holds = [&](std::string_view text) { return line.find(text) != std::string_view::npos; };
    if (holds(R"("seq")") && !holds(R"("grade")")) return false;  // spares the events a second parse
    const std::string kind = lower_case(json_member(line, "kind").value_or(""));
    return is_among(kind, "prompt grade bet_grade error receipt");
}

}  // namespace

LogReader::LogReader(const std::filesystem::path& file, SealsAndTimes seals_and_times, Watch watch)
    : lines_(file), seals_and_times_(seals_and_times), watch_(std::move(watch)) {
    const auto refusal = [](const Error& error) { return Error(Cause::not_a_log, error.what()); };
    while (const auto line = lines_.next()) {
        if (line->starts_with(sqlite_header)) throw refusal(lines_.file_error("it is a database, not a log"));
        if (trim(*line).starts_with('{')) {
            parse(*line);
            const std::string lowered = lower_case(*line);
            const bool resembles_event =
                lowered.find("\"seq\"") != std::string::npos || lowered.find("\"game_start\"") != std::string::npos;
            if (!resembles_event) throw refusal(lines_.error("this is not a blackjack log"));
            if (record_.event.setup) format_ = format_of(*record_.event.setup);
            may_be_a_bots_ = !record_.event.setup || record_.event.setup->house;
            return;
        }
        if (lines_.number() > most_title_lines) break;
    }
    throw refusal(lines_.file_error("it is not a blackjack log"));
}

const Record* LogReader::next() {
    if (std::exchange(first_is_waiting_, false)) return &record_;
    while (const auto line = lines_.next()) {
        if (lines_.number() % 4096 == 0) watch_.report("reading the file", lines_.bytes_read(), lines_.size());
        const std::string_view content = trim(*line);
        if (content.empty() || content.starts_with('#') || (may_be_a_bots_ && is_said_to_a_bot(*line))) continue;
        parse(*line);
        return &record_;
    }
    return nullptr;
}

void LogReader::parse(std::string_view line) {
    try {
        record_ = parse_log_line(line, format_, seals_and_times_);
    } catch (const Error& error) {
        throw lines_.error(error.what());
    }
    record_.line = lines_.number();
}

std::unique_ptr<RecordSource> read_log(const std::filesystem::path& file, const Watch& watch,
                                       SealsAndTimes seals_and_times) {
    auto reader = std::make_unique<LogReader>(file, seals_and_times, watch);
    if (std::error_code unreachable; file == "-" || !std::filesystem::is_regular_file(file, unreachable)) return reader;
    return std::make_unique<ReadAhead>(std::move(reader));
}

namespace {

class SpooledRecords final : public RecordSource {
public:
    explicit SpooledRecords(const Spool& lines) : lines_(lines) {}

    const Record* next() override {
        std::size_t end = text_.find('\n', start_);
        for (; end == std::string::npos; end = text_.find('\n')) {
            if (!read_more()) return nullptr;
        }
        const std::string_view line = std::string_view(text_).substr(start_, end - start_);
        start_ = end + 1;
        record_ = parse_log_line(line, format_, SealsAndTimes::read);
        if (!record_.unreadable.empty()) throw Error("a scratch file in the temporary folder (TMPDIR) is damaged");
        if (record_.event.setup) format_ = format_of(*record_.event.setup);
        return &record_;
    }

private:
    bool read_more() {
        constexpr std::size_t chunk_size = 1 << 14;
        text_.erase(0, std::exchange(start_, 0));
        const std::size_t size = lines_.append_to(text_, offset_, chunk_size);
        offset_ += size;
        return size > 0;
    }

    const Spool& lines_;
    std::size_t offset_ = 0;
    std::string text_;
    std::size_t start_ = 0;
    Format format_ = newest_format;
    Record record_;
};

}  // namespace

void RecordSpool::add(const Record& record) { lines_.write(log_line(record) + '\n'); }

std::unique_ptr<RecordSource> RecordSpool::read() const { return std::make_unique<SpooledRecords>(lines_); }

}  // namespace blackjack
