// JSON as we write it, and single members of what others write. simdjson does all the reading, and has no writer.
#pragma once

#include <concepts>
#include <functional>
#include <utility>

#include <blackjack/event.hpp>

namespace blackjack {

/// `fewest` is what RFC 8785 asks for. JSON lets DEL and the C1 control codes stand, but some terminals obey them.
enum class Escapes : std::uint8_t { fewest, for_terminals };

/// A value as one line of text. `Json{}` is no value at all, and an object leaves it out.
class Json {
public:
    using Member = std::pair<std::string_view, Json>;

    Json() = default;
    Json(bool flag) : text_(flag ? "true" : "false") {}
    Json(std::integral auto whole) : text_(std::to_string(whole)) {}
    /// One that is not finite is `null`.
    Json(double fraction);
    /// What is not UTF-8 becomes U+FFFD.
    Json(std::string_view words, Escapes escapes = Escapes::for_terminals);
    Json(const std::string& words) : Json(std::string_view(words)) {}
    Json(const char* words) : Json(std::string_view(words)) {}
    Json(Named auto word) : Json(name(word)) {}
    Json(Card card) : Json(name(card)) {}
    Json(Money money) : Json(money.hundredths) {}
    Json(GameId game) : Json(number(game)) {}
    Json(Timestamp time) : Json(time_text(time)) {}
    template <typename Value>
    Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

    /// For text that is JSON already.
    static Json raw(std::string text);
    static Json object(std::initializer_list<Member> members = {}) { return raw("{}").add(members); }
    template <typename Items, typename Make = std::identity>
    static Json list(const Items& items, Make make = {}) {
        Json made = raw("[]");
        for (const auto& item : items) made.push(Json(make(item)));
        return made;
    }

    /// These two add to an object: members, or those of another.
    Json& add(std::initializer_list<Member> members);
    Json& merge(const Json& other) { return push(raw(other.text_.substr(1, other.text_.size() - 2))); }
    /// And this to a list.
    Json& push(const Json& item);

    const std::string& text() const { return text_; }

private:
    std::string text_;
};

inline Json only_if(bool is_given, const Json& value = true) { return is_given ? value : Json(); }
inline Json unless_empty(const std::string& words) { return only_if(!words.empty(), words); }

/// Every key that the format has.
Json rules_json(const Rules& rules, Format format = newest_format);
Json rule_json(const RuleValue& rule);

/// The string, whole number or list under `key`, as text, if the line is a JSON object that has one.
std::optional<std::string> json_member(std::string_view line, std::string_view key);
/// The same for a string alone.
std::optional<std::string> json_string(std::string_view line, std::string_view key);

}  // namespace blackjack
