// A log's line as a person reads it: without JSON's marks, and with its amounts in chips.
#include <blackjack/json.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/record.hpp>
#include <fmt/ranges.h>

#include "store/system/json_reader.hpp"

namespace blackjack {
namespace {

struct Told {
    std::string key;
    std::string value;

    bool operator==(const Told&) const = default;
};

bool is_amount(std::string_view key) {
    constexpr std::array amounts{"stake", "stakes", "net", "bankroll", "min_bet", "max_bet"};
    return std::ranges::find(amounts, key) != amounts.end();
}

std::string item_text(std::string_view key, JsonValue value) {
    if (const auto whole = whole_number(value); whole && is_amount(key)) return money_text({*whole});
    return printable(value.is_string() ? std::string(*string_in(value)) : text_of(value));
}

std::string value_text(std::string_view key, JsonValue value) {
    std::string text = value.is_array() ? "" : item_text(key, value);
    if (value.is_array()) {
        for (const JsonValue item : simdjson::dom::array(value))
            text += (text.empty() ? "" : " ") + item_text(key, item);
    }
    if (!is_amount(key)) return text;
    return text + (text == "1" || text == "-1" ? " chip" : " chips");
}

/// The rules, and an excerpt's origin, are told key by key.
std::vector<Told> fields_in(std::string_view line) {
    std::vector<Told> fields;
    for (const auto [key, value] : parse_object(line)) {
        if (!value.is_object()) {
            fields.push_back({printable(key), value_text(key, value)});
            continue;
        }
        for (const auto inner : simdjson::dom::object(value))
            fields.push_back({printable(fmt::format("{}.{}", key, inner.key)), value_text(inner.key, inner.value)});
    }
    return fields;
}

}  // namespace

std::string line_in_words(std::string_view line, std::string_view other) {
    const auto kind_name = json_string(line, "kind");
    if (!kind_name) return std::string(line);
    const std::vector<Told> fields = fields_in(line);
    const std::vector<Told> others = json_string(other, "kind") ? fields_in(other) : std::vector<Told>{};
    const Told kind{"kind", printable(*kind_name)};
    const auto is_shared = [&](const Told& field) { return std::ranges::find(others, field) != others.end(); };

    std::vector<std::string> parts;
    for (const Told& field : fields) {
        if (field != kind && !is_shared(field)) parts.push_back(field.key + " " + field.value);
    }
    for (const Told& field : others) {
        if (is_shared(kind) && std::ranges::find(fields, field.key, &Told::key) == fields.end())
            parts.push_back("no " + field.key);
    }
    return parts.empty() ? kind.value : fmt::format("{}: {}", kind.value, fmt::join(parts, ", "));
}

}  // namespace blackjack
