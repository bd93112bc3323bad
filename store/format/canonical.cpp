// But for game_start and a client seed, events hold only numbers and short words of our own, which need no escapes.
// Whoever records or reads a game writes each of them out once, so they go through this writer and not through a JSON
// library.
#include "store/format/canonical.hpp"

#include <charconv>
#include <stdexcept>

#include "engine/rules/decide.hpp"
#include "store/record/event_json.hpp"
#include "store/record/fields.hpp"
#include "store/format/setup_text.hpp"

namespace blackjack {
namespace {

constexpr auto fields_by_name = [] {
    auto fields = all_fields;
    std::ranges::sort(fields, {}, &FieldDefinition::name);
    return fields;
}();

class LineWriter {
public:
    explicit LineWriter(std::span<char> room) : next_(room.data()), end_(room.data() + room.size()) {}

    [[gnu::always_inline]] void put(std::string_view text) {
        if (std::ssize(text) > end_ - next_) overflow();
        next_ = std::ranges::copy(text, next_).out;
    }

    [[gnu::always_inline]] void put(std::int64_t number) {
        const auto [stop, error] = std::to_chars(next_, end_, number);
        if (error != std::errc{}) overflow();
        next_ = stop;
    }

    char* end_of_text() const { return next_; }

private:
    [[noreturn]] static void overflow() { throw std::length_error("an event is too long to seal"); }

    char* next_;
    char* end_;
};

}  // namespace

void append_canonical_line(std::string& text, const Event& event) {
    if (event.setup) {
        text.append(canonical_game_start(event)).push_back('\n');
        return;
    }

    constexpr std::size_t room_for_a_field = 40;
    constexpr std::size_t room_for_escapes = longest_client_seed * std::string_view(R"(\u0000)").size();
    constexpr std::size_t room = field_count * room_for_a_field + room_for_escapes;
    std::array<char, room> line;  // NOLINT(*-member-init): only what is written is read
    LineWriter writer(line);
    FieldTexts texts;
    for_each_field<fields_by_name>(event, texts, [&](const FieldDefinition& field, const Value& value) {
        writer.put(",\"");
        writer.put(field.name);
        writer.put("\":");
        if (field.type == Value::Type::number) writer.put(value.number);
        if (field.type == Value::Type::flag) writer.put("true");
        if (field.type == Value::Type::list) writer.put(value.text);
        if (field.is_users_text) {
            writer.put(write_canonical(std::string(value.text)));
        } else if (field.type == Value::Type::text) {
            writer.put("\"");
            writer.put(value.text);
            writer.put("\"");
        }
    });
    writer.put("}\n");
    line.front() = '{';  // in place of the first comma
    text.append(line.data(), static_cast<std::size_t>(writer.end_of_text() - line.data()));
}

}  // namespace blackjack
