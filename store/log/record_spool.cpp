#include "store/log/record_spool.hpp"

#include <utility>

#include "store/record/event_json.hpp"
#include "store/format/event_parser.hpp"
#include "store/format/formats.hpp"

namespace blackjack {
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
        read_log_line(line, format_, SealsAndTimes::read, record_);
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

void RecordSpool::add(const Record& record) {
    line_.clear();
    append_log_line(line_, record);
    lines_.write(line_ += '\n');
}

std::unique_ptr<RecordSource> RecordSpool::read() const { return std::make_unique<SpooledRecords>(lines_); }

}  // namespace blackjack
