// Reads a JSON object whose keys are all known. Whatever is wrong is thrown as Damage.
#pragma once

#include <functional>
#include <map>

#include <fmt/format.h>

#include "store/record/fields.hpp"
#include "store/system/json_reader.hpp"

namespace blackjack {

[[noreturn]] inline void refuse_twin_key() {
    throw Damage("a key stands twice");
}  // readers disagree on which one counts

/// A fair game of format 3 has one spelling for all its hex, since some of it is hashed and signed as it is written.
enum class HexCase : std::uint8_t { any, lower };

/// Each member is taken once, so that whatever is left at the end is unknown.
class Members {
public:
    using Type = simdjson::dom::element_type;

    Members() = default;
    explicit Members(simdjson::dom::object object) {
        for (const auto member : object) add(member.key, member.value);
    }

    void add(std::string_view key, JsonValue value) {
        if (!left_.emplace(lower_case(key), value).second) refuse_twin_key();
    }
    bool has(std::string_view key) const { return left_.contains(key); }
    void drop(const std::string& key) { left_.erase(key); }

    JsonValue take(const std::string& key, Type type) {
        const auto member = left_.extract(key);
        if (!member) throw Damage(fmt::format("'{}' is missing", key));
        const JsonValue value = member.mapped();
        if (type == Type::INT64 ? !whole_number(value) : value.type() != type)
            throw Damage(fmt::format("'{}' holds the wrong type of value", key));
        return value;
    }
    std::string_view take_text(const std::string& key) { return string_in(take(key, Type::STRING)).value(); }
    std::int64_t take_whole(const std::string& key) { return whole_number(take(key, Type::INT64)).value(); }
    Members take_object(const std::string& key) { return Members(take(key, Type::OBJECT)); }
    std::optional<Money> take_any_money(const std::string& key) {
        return has(key) ? std::optional(Money{take_whole(key)}) : std::nullopt;
    }
    template <std::size_t Size>
    void take_hex(const std::string& key, std::array<std::uint8_t, Size>& bytes, HexCase hex_case) {
        const std::string_view text = take_text(key);
        if (read_hex(text, bytes)) return;
        if (!read_hex(lower_case(text), bytes)) throw Damage(fmt::format("'{}' is not {} hex digits", key, 2 * Size));
        if (hex_case == HexCase::lower) throw Damage(fmt::format("'{}' is not in lower case", key));
    }

    void refuse_newer_game() const {
        if (const auto format = left_.find("format"); format != left_.end())
            refuse_if_newer(whole_number(format->second).value_or(0));
    }
    void require_nothing_left() const {
        if (!left_.empty()) throw Damage(fmt::format("unknown field {}", quote(left_.begin()->first)));
    }

private:
    std::map<std::string, JsonValue, std::less<>> left_;
};

inline Rules read_rules(Members members, Format format) {
    Rules rules;
    for (const RuleValue& rule : rule_values(rules, format)) {
        const std::string key(rule.key);
        const auto type = rule.type == RuleType::flag ? Members::Type::BOOL : Members::Type::INT64;
        set_rule(rules, key,
                 rule.type == RuleType::word ? std::string(members.take_text(key)) : text_of(members.take(key, type)));
    }
    members.require_nothing_left();
    return rules;
}

inline Limits take_limits(Members& members) {
    return {members.take_any_money("bankroll"), members.take_any_money("min_bet"), members.take_any_money("max_bet")};
}

/// Empty if there is none.
inline std::string take_label(Members& members) {
    if (!members.has("label")) return "";
    const std::string_view label = members.take_text("label");
    if (label.empty()) throw Damage("'label' is empty");
    return std::string(label);
}

}  // namespace blackjack
