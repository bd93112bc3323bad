#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include <blackjack/work.hpp>
#include "store/format/formats.hpp"
#include "store/sqlite/connection.hpp"
#include "store/sqlite/queries.hpp"
#include "store/sqlite/rows.hpp"

namespace blackjack {
namespace {

constexpr std::int64_t smallest_page = 64;  // a seek wants one shoe, not hundreds of rows
constexpr std::int64_t largest_page = 512;
constexpr Seq events_of_a_long_game = 100'000;

std::string page_query(std::string_view columns, std::string_view table) {
    return fmt::format("SELECT visit({}) FROM {} WHERE game = ? AND seq BETWEEN ? AND ? ORDER BY seq LIMIT ?", columns,
                       table);
}

struct PageQueries {
    explicit PageQueries(Format format)
        : events(page_query(event_columns(format), "events")), seals(page_query(seal_columns(format), "seals")) {}

    std::string events;
    std::string seals;
};

/// Makes each query's text once: a file of many games would feel it.
const PageQueries& queries_for(Format format) {
    thread_local std::map<Format, PageQueries> made;
    return made.try_emplace(format, format).first->second;
}

/// Rows are only ever added, so pages read at different moments, up to a `seq` fixed at the start, agree.
class RecordCursor final : public RecordSource {
public:
    RecordCursor(std::shared_ptr<Connection> connection, GameId game, SeqRange range, Format format)
        : connection_(std::move(connection)),
          game_(game),
          range_(range),
          format_(format),
          is_long_(range.last > events_of_a_long_game && range.last - events_of_a_long_game > range.first),
          finished_(range.first > range.last) {}

    const Record* next() override {
        if (position_ == page_.size() && !finished_) turn_page();
        return position_ < page_.size() ? &page_[position_++] : nullptr;
    }

private:
    Query select(const std::string& sql, Seq last) {
        return connection_->query(sql, number(game_), range_.first, last, page_size_);
    }

    void turn_page() {
        position_ = 0;
        const Seq last = connection_->guarded([&] { return read_page(); });
        finished_ = last >= range_.last;
        if (!finished_) range_.first = last + 1;
        if (is_long_) report_progress(fmt::format("reading game {}", number(game_)), last, range_.last);
        page_size_ = std::min(2 * page_size_, largest_page);
    }

    /// Returns the last `seq` that the page covers.
    Seq read_page() {
        page_.clear();
        page_.reserve(static_cast<std::size_t>(page_size_));
        const PageQueries& queries = queries_for(connection_->format());
        connection_->for_each_row(select(queries.events, range_.last), [&](Columns row) {
            Record& record = page_.emplace_back();
            read_event_row(row, format_, record);
            if (record.event.setup && record.event.seq == 1) format_ = format_of(*record.event.setup);
        });
        const Seq last = attach_seals(queries, std::ssize(page_) == page_size_ ? page_.back().event.seq : range_.last);
        if (last < range_.first) throw Damage(connection_->name() + " is damaged: its rows are out of order");
        return last;
    }

    /// Returns the last `seq` that the page covers, which is less than `last` only if stray seals have filled it.
    Seq attach_seals(const PageQueries& queries, Seq last) {
        auto record = page_.begin();
        std::int64_t count = 0;
        connection_->for_each_row(select(queries.seals, last), [&](Columns row) {
            const Seq seq = read_key(row[0]);
            record = std::find_if(record, page_.end(), [&](const Record& each) { return each.event.seq >= seq; });
            if (record == page_.end() || record->event.seq != seq) {
                record = page_.insert(record,
                                      {.event = {.seq = seq}, .unreadable = "it is missing, though its seal is there"});
            } else if (const auto checkpoint = read_seal_row(row)) {
                record->seal = checkpoint->receipt.seal;
                record->tally = checkpoint->tally;
                record->signature = checkpoint->receipt.signature;
            } else {
                record->unreadable = "its row in 'seals' is malformed";
            }
            ++record;
            ++count;
        });
        if (count < page_size_) return last;
        page_.erase(record, page_.end());
        return page_.back().event.seq;
    }

    std::shared_ptr<Connection> connection_;
    GameId game_;
    SeqRange range_;
    Format format_;
    bool is_long_;
    bool finished_;
    std::int64_t page_size_ = smallest_page;
    std::vector<Record> page_;
    std::size_t position_ = 0;
};

}  // namespace

std::unique_ptr<RecordSource> read_range(const Database& database, GameId game, SeqRange range, Format format) {
    return std::make_unique<RecordCursor>(database.connection(), game, range, format);
}

}  // namespace blackjack
