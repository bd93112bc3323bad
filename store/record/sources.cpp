#include "store/record/sources.hpp"

#include <utility>

#include "blackjack/error.hpp"
#include <blackjack/text.hpp>
#include "store/format/formats.hpp"
#include "store/format/read_ahead.hpp"
#include "store/system/errors.hpp"

namespace blackjack {
namespace {

/// What a bot is told besides the events.
bool is_said_to_a_bot(std::string_view line) {
    const auto holds = [&](std::string_view text) { return line.find(text) != std::string_view::npos; };
    if (holds(R"("seq")") && !holds(R"("grade")")) return false;  // spares the events a second parse
    const std::string kind = lower_case(json_member(line, "kind").value_or(""));
    return kind == "prompt" || kind == "grade" || kind == "error" || kind == "receipt";
}

}  // namespace

LogReader::LogReader(const std::filesystem::path& file, SealsAndTimes seals_and_times)
    : lines_(file), seals_and_times_(seals_and_times) {
    const auto refusal = [](const Error& error) { return KnownError(Cause::not_a_log, error.what()); };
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
        const std::string_view content = trim(*line);
        if (content.empty() || content.starts_with('#') || (may_be_a_bots_ && is_said_to_a_bot(*line))) continue;
        parse(*line);
        return &record_;
    }
    return nullptr;
}

void LogReader::parse(std::string_view line) {
    try {
        read_log_line(line, format_, seals_and_times_, record_);
    } catch (const Error& error) {
        throw lines_.error(error.what());
    }
    record_.line = lines_.number();
}

std::unique_ptr<RecordSource> read_log(const std::filesystem::path& file, SealsAndTimes seals_and_times) {
    auto reader = std::make_unique<LogReader>(file, seals_and_times);
    if (std::error_code unreachable; file == "-" || !std::filesystem::is_regular_file(file, unreachable)) return reader;
    return std::make_unique<ReadAhead>(std::move(reader));
}

}  // namespace blackjack
