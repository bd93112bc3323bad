#include "store/remote/answer_audit.hpp"

#include <blackjack/narration.hpp>
#include <fmt/format.h>

#include "store/record/event_json.hpp"

namespace blackjack {
namespace {

class RecordList final : public RecordSource {
public:
    explicit RecordList(std::vector<Record> records) : records_(std::move(records)) {}

    const Record* next() override { return given_ < records_.size() ? &records_[given_++] : nullptr; }

private:
    std::vector<Record> records_;
    std::size_t given_ = 0;
};

Record record_in(std::string_view line) try {
    return parse_log_line(line, Format::three, SealsAndTimes::read);
} catch (const Error& newer_format) {
    return {.unreadable = newer_format.what()};
}

}  // namespace

std::vector<Record> records_in(std::string_view lines, Seq lines_before) {
    std::vector<Record> records;
    while (!lines.empty() && (records.empty() || records.back().unreadable.empty())) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
        if (!trim(line).empty()) records.emplace_back(record_in(line)).line = ++lines_before;
    }
    return records;
}

std::variant<std::vector<Record>, Fault> AnswerAudit::take(std::unique_ptr<RecordSource> source) {
    AnswerAudit trial = *this;
    std::vector<Record> taken;
    Lookahead records(std::move(source), state().setup, last_.receipt);
    while (const Record* record = records.next()) {
        trial.auditor_.check(*record, records);
        if (trial.auditor_.has_faults()) return trial.auditor_.faults().front();
        taken.push_back(*record);
        if (!record->seal) continue;
        trial.last_ = {*record->receipt(), trial.auditor_.report().tally};
        taken.back().tally = trial.last_.tally;
    }
    trial.auditor_.finish();
    if (trial.auditor_.has_faults()) return trial.auditor_.faults().front();
    *this = std::move(trial);
    return taken;
}

std::variant<std::vector<Record>, Fault> AnswerAudit::take(std::vector<Record> records) {
    return take(std::make_unique<RecordList>(std::move(records)));
}

std::string falsehood_text(const Fault& fault) {
    const auto& sent = fault.recorded.event;
    const auto& due = fault.expected.event;
    std::string what = message(fault);
    if (sent && due && sent->card && due->card && sent->card != due->card)
        what = fmt::format("it dealt {} where the draw gives {}", name(*sent->card), name(*due->card));
    return fault.round > 0 ? fmt::format("in round {}, {}", fault.round, what) : what;
}

}  // namespace blackjack
