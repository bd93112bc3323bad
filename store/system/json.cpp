#include <blackjack/error.hpp>
#include <blackjack/json.hpp>
#include <fmt/format.h>

#include "store/system/json_reader.hpp"

namespace blackjack {
namespace {

std::optional<JsonValue> member_of(std::string_view line, std::string_view key) try {
    std::optional<JsonValue> found;
    for (const auto member : parse_object(line)) {
        if (member.key == key) found = member.value;
    }
    return found;
} catch (const Damage&) {
    return std::nullopt;
}

}  // namespace

Json::Json(double fraction) : text_(std::isfinite(fraction) ? fmt::format("{}", fraction) : "null") {
    if (text_.find_first_not_of("-0123456789") == std::string::npos) text_ += ".0";  // readers keep it a fraction
}

Json::Json(std::string_view words, Escapes escapes) : text_("\"") {
    const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(words, is_plain)) {
        text_.append(words).push_back('"');
        return;
    }
    constexpr std::string_view with_letters = "\"\\\b\f\n\r\t";
    constexpr std::string_view their_letters = "\"\\bfnrt";
    const std::string sound = with_stray_bytes_replaced(words);
    const bool for_terminals = escapes == Escapes::for_terminals;
    for (std::size_t index = 0; index < sound.size(); ++index) {
        const bool is_c1 =
            for_terminals && sound[index] == '\xC2' && static_cast<std::uint8_t>(sound[index + 1]) < 0xA0;
        const auto byte = static_cast<std::uint8_t>(sound[is_c1 ? ++index : index]);
        if (const std::size_t place = with_letters.find(sound[index]); place != std::string_view::npos) {
            text_ += {'\\', their_letters[place]};
        } else if (is_c1 || byte < ' ' || (for_terminals && byte == 0x7F)) {
            text_ += fmt::format("\\u{:04x}", byte);
        } else {
            text_ += sound[index];
        }
    }
    text_ += '"';
}

Json Json::raw(std::string text) {
    Json value;
    value.text_ = std::move(text);
    return value;
}

Json& Json::add(std::initializer_list<Member> members) {
    for (const auto& [key, value] : members) {
        if (!value.text_.empty()) push(raw(Json(key).text_ + ':' + value.text_));
    }
    return *this;
}

Json& Json::push(const Json& item) {
    if (item.text_.empty()) return *this;
    const char closing = text_.back();
    text_.pop_back();
    if (text_.size() > 1) text_ += ',';
    text_.append(item.text_).push_back(closing);
    return *this;
}

Json rule_json(const RuleValue& rule) { return rule.type == RuleType::word ? Json(rule.text) : Json::raw(rule.text); }

Json rules_json(const Rules& rules, Format format) {
    Json object = Json::object();
    for (const RuleValue& rule : rule_values(rules, format)) object.add({{rule.key, rule_json(rule)}});
    return object;
}

simdjson::dom::object parse_object(std::string_view text) {
    thread_local simdjson::dom::parser parser;
    take_prefix(text, "\uFEFF");  // some programs write a byte-order mark before their first line
    simdjson::dom::object object;
    const simdjson::error_code failure =
        text.empty() ? simdjson::EMPTY : parser.parse(text.data(), text.size()).get(object);
    if (failure == simdjson::SUCCESS) return object;
    if (failure == simdjson::DEPTH_ERROR) throw Damage("its JSON is nested too deeply");
    if (failure == simdjson::NUMBER_ERROR) throw Damage("its JSON has a number that is malformed, or beyond 64 bits");
    throw Damage("it is not a whole JSON object");
}

std::string text_of(JsonValue value) {
    if (const auto whole = whole_number(value)) return std::to_string(*whole);
    if (!value.is_array()) return simdjson::minify(value);
    return Json::list(simdjson::dom::array(value), [](JsonValue item) { return Json::raw(text_of(item)); }).text();
}

std::optional<std::string> json_string(std::string_view line, std::string_view key) {
    const auto value = member_of(line, key);
    return value ? std::optional<std::string>(string_in(*value)) : std::nullopt;
}

std::optional<std::string> json_member(std::string_view line, std::string_view key) {
    const auto value = member_of(line, key);
    if (value && (whole_number(*value) || value->is_array())) return text_of(*value);
    return value ? std::optional<std::string>(string_in(*value)) : std::nullopt;
}

}  // namespace blackjack
