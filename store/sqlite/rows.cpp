#include "store/sqlite/rows.hpp"

#include <SQLiteCpp/Column.h>
#include <sqlite3.h>

#include "store/record/event_json.hpp"
#include "store/record/fields.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

[[gnu::always_inline]] inline Value value_of(sqlite3_value* column) {
    switch (sqlite3_value_type(column)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return {Value::Type::number, sqlite3_value_int64(column)};
    case SQLITE_TEXT: {
        // Asked for as a blob, text is not copied to add a NUL.
        const auto* const text = static_cast<const char*>(sqlite3_value_blob(column));
        return {Value::Type::text, 0, {text, static_cast<std::size_t>(sqlite3_value_bytes(column))}};
    }
    default: return {Value::Type::other};
    }
}

void require_whole_key(bool is_whole) {
    if (!is_whole) throw Damage("the database is damaged: a row's game or seq is not a whole number");
}

std::optional<std::int64_t> number_from(std::int64_t lowest, sqlite3_value* column) {
    const Value value = value_of(column);
    if (value.type != Value::Type::number || value.number < lowest || value.number > largest_number)
        return std::nullopt;
    return value.number;
}

/// Says whether the column is a blob of just that size.
bool read_blob(sqlite3_value* column, std::span<std::uint8_t> bytes) {
    if (sqlite3_value_type(column) != SQLITE_BLOB || sqlite3_value_bytes(column) != std::ssize(bytes)) return false;
    std::copy_n(static_cast<const std::uint8_t*>(sqlite3_value_blob(column)), bytes.size(), bytes.begin());
    return true;
}

void read_setup(const Value& stored, Event& event) {
    if (event.kind != Kind::game_start) {
        if (stored.type != Value::Type::absent)
            throw Damage(fmt::format("'setup' does not belong in {}", name(event.kind)));
        return;
    }
    if (stored.type != Value::Type::text) throw Damage("'setup' is missing");
    event.setup = parse_canonical_setup(stored.text);
}

}  // namespace

std::string event_columns(Format format) {
    std::string columns = "setup";
    for (const FieldDefinition& field : fields_of(format)) columns.append(", ").append(field.name);
    return columns;
}

std::string seal_columns(Format format) {
    return std::string("seq, hash, wins, losses, pushes, net") + (format >= fair_games_since ? ", signature" : "") +
           (format >= Format::three ? ", own_net" : "");
}

void read_event_row(Columns row, Format format, Record& record) {
    const Columns plain = row.subspan(1);
    Row fields;
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const Value value = value_of(plain[index]);
        if (value.type == Value::Type::absent) continue;
        const bool is_set_flag = all_fields[index].type == Value::Type::flag && value.number == 1;
        fields.values[index] = is_set_flag ? Value{Value::Type::flag} : value;
        if (all_fields[index].type == Value::Type::list && value.type == Value::Type::text)
            fields.values[index].type = Value::Type::list;
    }
    require_whole_key(fields[Field::seq].type == Value::Type::number);
    record.event.seq = fields[Field::seq].number;
    try {
        read_fields(fields, format, record.event);
        read_setup(value_of(row.front()), record.event);
    } catch (const Damage& damage) {
        record.unreadable = damage.what();
    }
}

std::optional<Checkpoint> read_seal_row(Columns row) {
    Checkpoint checkpoint{.receipt = {.seq = read_key(row[0])}};
    if (!read_blob(row[1], checkpoint.receipt.seal)) return std::nullopt;
    constexpr std::size_t signature_column = 6;
    const bool is_signed = row.size() > signature_column && sqlite3_value_type(row[signature_column]) != SQLITE_NULL;
    if (is_signed && !read_blob(row[signature_column], checkpoint.receipt.signature.emplace().bytes))
        return std::nullopt;

    const auto wins = number_from(0, row[2]);
    const auto losses = number_from(0, row[3]);
    const auto pushes = number_from(0, row[4]);
    const auto net = number_from(-largest_number, row[5]);
    if (!wins || !losses || !pushes || !net) return std::nullopt;
    checkpoint.tally = {*wins, *losses, *pushes, Money{*net}};

    constexpr std::size_t own_net_column = 7;
    if (row.size() <= own_net_column || sqlite3_value_type(row[own_net_column]) == SQLITE_NULL) return checkpoint;
    checkpoint.tally.own_net = {number_from(-largest_number, row[own_net_column]).value_or(0)};
    if (checkpoint.tally.own_net == Money{}) return std::nullopt;
    return checkpoint;
}

std::int64_t read_key(sqlite3_value* column) {
    require_whole_key(sqlite3_value_type(column) == SQLITE_INTEGER);
    return sqlite3_value_int64(column);
}

std::int64_t read_key(const SQLite::Column& column) {
    require_whole_key(column.isInteger());
    return column.getInt64();
}

namespace {

constexpr std::int64_t smallest_page = 64;  // a seek wants one shoe, not hundreds of rows
constexpr std::int64_t largest_page = 512;

struct PageQueries {
    explicit PageQueries(Format format)
        : events(page_of("events", event_columns(format))), seals(page_of("seals", seal_columns(format))) {}

    static std::string page_of(std::string_view table, std::string_view columns) {
        return fmt::format("SELECT visit({}) FROM {} WHERE game = ? AND seq BETWEEN ? AND ? ORDER BY seq LIMIT ?",
                           columns, table);
    }

    std::string events;
    std::string seals;
};

/// Rows are only ever added, so pages read at different moments, up to a `seq` fixed at the start, agree.
class RecordCursor final : public RecordSource {
public:
    RecordCursor(std::shared_ptr<Connection> connection, GameId game, SeqRange range, Format format)
        : connection_(std::move(connection)),
          game_(game),
          range_(range),
          format_(format),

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
        page_size_ = std::min(2 * page_size_, largest_page);
    }

    /// Returns the last `seq` that the page covers.
    Seq read_page() {
        page_.clear();
        page_.reserve(static_cast<std::size_t>(page_size_));
        thread_local std::map<Format, PageQueries> made;  // a file of short games would feel their making
        const Format tables = connection_->format();
        const PageQueries& queries = made.try_emplace(tables, tables).first->second;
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
    bool finished_;
    std::int64_t page_size_ = smallest_page;
    std::vector<Record> page_;
    std::size_t position_ = 0;
};

}  // namespace

std::unique_ptr<RecordSource> read_range(const Database& database, GameId game, SeqRange range, Format format) {
    return std::make_unique<RecordCursor>(database.connection(), game, range, format);
}

std::unique_ptr<RecordSource> read_game(const Database& database, GameId game) {
    return read_range(database, game, {.last = last_seq(database, game)});
}

}  // namespace blackjack
