#include "store/format/event_json.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "blackjack/player_view.hpp"
#include "engine/rules/keys.hpp"
#include "engine/shoe/shuffle.hpp"
#include "store/format/fields.hpp"
#include "store/format/seal.hpp"

namespace blackjack {
namespace {

/// Each field's place among the sorted keys.
constexpr auto sorted_place = [] {
    std::array<std::size_t, field_count> places{};
    for (std::size_t field = 0; field < field_count; ++field) {
        for (const std::string_view other : Names<Field>::all)
            places[field] += other < Names<Field>::all[field] ? 1U : 0U;
    }
    return places;
}();

/// `"key":value,`. Every event but game_start holds only short words of our own, which need no escapes, so the
/// millions of them that a seal or a log covers go through here and not through a JSON library.
class Member {
public:
    void write(Field field, const Value& value) {
        char* end = text_.data();
        const auto put = [&](std::string_view part) { end = std::ranges::copy(part, end).out; };
        put("\"");
        put(name(field));
        put("\":");
        if (value.type == Value::Type::number) {
            end = std::to_chars(end, text_.data() + text_.size(), value.number).ptr;
        } else if (value.type == Value::Type::flag) {
            put("true");
        } else {
            put("\"");
            put(value.text);
            put("\"");
        }
        put(",");
        size_ = static_cast<std::size_t>(end - text_.data());
    }

    /// Copies a fixed width, which is quicker than the exact one; `out` must have room for it.
    char* copy_to(char* out) const { return std::ranges::copy(text_, out).out - width + size_; }

    static constexpr std::size_t width = 32;

private:
    std::array<char, width> text_;
    std::size_t size_;
};

enum class KeyOrder : std::uint8_t { natural, sorted };

template <KeyOrder Order>
void append_plain(std::string& text, const Event& event, std::string_view ending) {
    std::array<Member, field_count> members;  // NOLINT(*-member-init): `present` says which are written
    unsigned present = 0;
    TimeText time{};
    for_each_field(event, time, [&](Field field, const Value& value) {
        const auto index = static_cast<std::size_t>(field);
        const std::size_t place = Order == KeyOrder::sorted ? sorted_place[index] : index;
        members[place].write(field, value);
        present |= 1U << place;
    });
    std::array<char, 1 + field_count * Member::width> line;  // NOLINT(*-member-init): only what is written is read
    line[0] = '{';
    char* end = line.data() + 1;
    for (; present != 0; present &= present - 1)
        end = members[static_cast<std::size_t>(std::countr_zero(present))].copy_to(end);
    end = std::ranges::copy(ending, end - 1).out;
    text.append(line.data(), static_cast<std::size_t>(end - line.data()));
}

JsonObject fields_json(const Event& event) {
    JsonObject object;
    TimeText time{};
    for_each_field(event, time, [&](Field field, const Value& value) {
        if (value.type == Value::Type::text) object.set(name(field), value.text);
        if (value.type == Value::Type::number) object.set(name(field), value.number);
        if (value.type == Value::Type::flag) object.set(name(field), true);
    });
    return object;
}

JsonObject open_setup_json(const Setup& setup) {
    JsonObject object;
    object.set("format", current_format).set("shuffle", shuffle_name).set("rules", rules_json(setup.rules).sorted());
    object.set("started_by", name(setup.started_by));
    if (setup.origin)
        object.set("origin", JsonObject().set("receipt", setup.origin->receipt).set("round", setup.origin->round));
    return object;
}

std::string game_start_line(const Record& record, const JsonObject& setup) {
    JsonObject object = fields_json(record.event).append(setup);
    if (record.seal) object.set("seal", seal_text(*record.seal));
    return object.text();
}

}  // namespace

JsonObject rules_json(const Rules& rules) {
    JsonObject object;
    for (const RuleValue& value : rule_values(rules)) {
        if (value.type == RuleType::word) {
            object.set(value.key, value.text);
        } else {
            object.set_encoded(value.key, value.text);
        }
    }
    return object;
}

JsonObject setup_json(const Setup& setup) {
    JsonObject object = JsonObject().set("seed", setup.seed);
    if (!setup.stacked.empty()) {
        std::vector<std::string> cards;
        std::ranges::transform(setup.stacked, std::back_inserter(cards), with_letters);
        object.set("stacked", cards);
    }
    return object.append(open_setup_json(setup));
}

std::string log_line(const Record& record) {
    if (record.event.setup) return game_start_line(record, setup_json(*record.event.setup));
    std::string line;
    append_plain<KeyOrder::natural>(line, record.event, "");
    if (record.seal) line.append(R"(,"seal":")").append(seal_text(*record.seal)).append("\"");
    return line += '}';
}

std::string player_line(const Record& record) {
    if (!record.event.setup) return log_line({.event = as_player_sees(record.event), .seal = record.seal});
    JsonObject setup = open_setup_json(*record.event.setup);
    if (!record.event.setup->stacked.empty()) setup.set("stacked", true);
    return game_start_line(record, setup);
}

void append_canonical_line(std::string& text, const Event& event) {
    if (event.setup) {
        text.append(fields_json(event).append(setup_json(*event.setup)).canonical()).push_back('\n');
    } else {
        append_plain<KeyOrder::sorted>(text, event, "}\n");
    }
}

}  // namespace blackjack
