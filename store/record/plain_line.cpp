#include "store/record/event_json.hpp"

#include <utility>

#include <rapidjson/reader.h>

#include "blackjack/error.hpp"
#include "store/record/fields.hpp"

namespace blackjack {
namespace {

/// RapidJSON calls it for each part of a line, and stops at the first `false`.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON's names
class Members : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Members> {
public:
    static bool Default() { return false; }
    bool StartObject() { return !std::exchange(has_begun_, true); }
    static bool EndObject(rapidjson::SizeType /*members*/) { return true; }

    bool Key(const char* letters, rapidjson::SizeType size, bool /*is_copied*/) {
        value_ = value_named({letters, size});
        return value_ != nullptr && value_->type == Value::Type::absent;
    }

    bool String(const char* letters, rapidjson::SizeType size, bool /*is_copied*/) {
        return take({Value::Type::text, 0, {letters, size}});
    }
    bool Bool(bool is_set) { return is_set && take({Value::Type::flag}); }
    bool Int(int number) { return Int64(number); }
    bool Uint(unsigned number) { return Int64(number); }
    bool Int64(std::int64_t number) {
        if (!is_in_list_) return take({Value::Type::number, number});
        amounts_.push_back({number});
        return true;
    }

    bool StartArray() { return value_ == &row[Field::stakes] && !std::exchange(is_in_list_, true); }
    bool EndArray(rapidjson::SizeType /*items*/) {
        is_in_list_ = false;
        return take({Value::Type::list, 0, list_ = list_text(amounts_)});
    }

    Row row;
    Value seal;
    Value signature;

private:
    Value* value_named(std::string_view key) {
#pragma GCC unroll 32  // each name's length is then known to the compiler
        for (const FieldDefinition& definition : all_fields) {
            if (key == definition.name) return &row[definition.field];
        }
        if (key == "seal") return &seal;
        return key == "signature" ? &signature : nullptr;
    }

    bool take(const Value& value) {
        if (value_ == nullptr || is_in_list_) return false;
        *value_ = value;
        return true;
    }

    Value* value_ = nullptr;
    bool has_begun_ = false;
    bool is_in_list_ = false;
    std::vector<Money> amounts_;
    std::string list_;
};
// NOLINTEND(readability-identifier-naming)

bool read_seal_and_signature(const Members& members, Record& record) {
    if (members.seal.type != Value::Type::absent && !read_hex(members.seal.text, record.seal.emplace())) return false;
    return members.signature.type == Value::Type::absent ||
           read_hex(members.signature.text, record.signature.emplace().bytes);
}

}  // namespace

bool read_plain_line(std::string_view line, Format format, SealsAndTimes seals_and_times, Record& record) {
    thread_local std::string text;  // it is parsed where it lies, so the values point into it
    text = line;
    rapidjson::InsituStringStream stream(text.data());
    Members members;
    if (!rapidjson::Reader().Parse<rapidjson::kParseInsituFlag>(stream, members) || stream.Tell() != line.size())
        return false;
    if (members.signature.type != Value::Type::absent && format < fair_games_since) return false;
    if (!read_seal_and_signature(members, record)) return false;
    if (seals_and_times == SealsAndTimes::ignore) {
        record.seal.reset();
        record.signature.reset();
    }
    try {
        read_fields(members.row, format, record.event);
    } catch (const Damage&) {
        return false;
    }
    return record.event.kind != Kind::game_start;
}

}  // namespace blackjack
