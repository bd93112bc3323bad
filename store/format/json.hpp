// JSON for everyone who only needs to write it, without the minutes that nlohmann/json adds to a build.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace blackjack {

class JsonObject {
public:
    JsonObject& set(std::string_view key, std::string_view text);
    JsonObject& set(std::string_view key, double number);
    JsonObject& set(std::string_view key, const JsonObject& object) { return set_encoded(key, object.joined()); }
    JsonObject& set(std::string_view key, const std::vector<std::string>& texts);
    JsonObject& set(std::string_view key, const std::vector<JsonObject>& objects);
    template <std::integral Whole>
    JsonObject& set(std::string_view key, Whole value) {
        if constexpr (std::same_as<Whole, bool>) {
            return set_encoded(key, value ? "true" : "false");
        } else {
            return set_encoded(key, std::to_string(value));
        }
    }
    /// For a value that is JSON already.
    JsonObject& set_encoded(std::string_view key, std::string json);
    JsonObject& append(const JsonObject& other);

    JsonObject sorted() const;
    /// One line, with the keys in the order they were set, and safe to show on a terminal.
    std::string text() const;
    /// RFC 8785, provided that nested objects were `sorted`.
    std::string canonical() const { return sorted().joined(); }

private:
    std::string joined() const;
    std::vector<std::pair<std::string, std::string>> members_;
};

/// The string or whole number under `key`, as text, if the line is a JSON object that has one.
std::optional<std::string> json_member(std::string_view line, std::string_view key);

}  // namespace blackjack
