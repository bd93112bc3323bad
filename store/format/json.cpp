#include "store/format/json.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace blackjack {
namespace {

std::string encode(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

JsonObject& JsonObject::set(std::string_view key, std::string_view text) { return set_encoded(key, encode(text)); }
JsonObject& JsonObject::set(std::string_view key, double number) { return set_encoded(key, encode(number)); }
JsonObject& JsonObject::set(std::string_view key, const std::vector<std::string>& texts) {
    return set_encoded(key, encode(texts));
}

JsonObject& JsonObject::set(std::string_view key, const std::vector<JsonObject>& objects) {
    std::string list;
    for (const JsonObject& object : objects) list.append(list.empty() ? "" : ",").append(object.joined());
    return set_encoded(key, fmt::format("[{}]", list));
}

JsonObject& JsonObject::set_encoded(std::string_view key, std::string json) {
    members_.emplace_back(key, std::move(json));
    return *this;
}

JsonObject& JsonObject::append(const JsonObject& other) {
    members_.insert(members_.end(), other.members_.begin(), other.members_.end());
    return *this;
}

JsonObject JsonObject::sorted() const {
    JsonObject copy = *this;
    std::ranges::sort(copy.members_);
    return copy;
}

std::string JsonObject::joined() const {
    std::string text = "{";
    for (const auto& [key, value] : members_)
        text.append(text.size() > 1 ? ",\"" : "\"").append(key).append("\":").append(value);
    return text + "}";
}

std::string JsonObject::text() const {
    // JSON lets DEL and the C1 control codes stand as they are, and some terminals obey them.
    const std::string plain = joined();
    std::string safe;
    safe.reserve(plain.size());
    for (std::size_t index = 0; index < plain.size(); ++index) {
        const bool c1_code = plain[index] == '\xC2' && static_cast<unsigned char>(plain[index + 1]) < 0xA0;
        if (c1_code) ++index;
        if (c1_code || plain[index] == '\x7F') {
            safe += fmt::format("\\u{:04x}", static_cast<unsigned char>(plain[index]));
        } else {
            safe += plain[index];
        }
    }
    return safe;
}

std::optional<std::string> json_member(std::string_view line, std::string_view key) {
    const auto object = nlohmann::json::parse(line, nullptr, false);
    const auto member = object.find(std::string(key));
    if (member == object.end()) return std::nullopt;
    if (member->is_string()) return member->get<std::string>();
    if (member->is_number_integer()) return member->dump();
    return std::nullopt;
}

}  // namespace blackjack
