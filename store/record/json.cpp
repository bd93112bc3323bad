#include <blackjack/json.hpp>

#include <map>

#include <fmt/format.h>

#include <blackjack/rules.hpp>

namespace blackjack {

std::string json_line(const Json& value) {
    // JSON lets DEL and the C1 control codes stand as they are, and some terminals obey them.
    const std::string plain = value.dump(-1, ' ', false, Json::error_handler_t::replace);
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

std::string canonical_json(const Json& value) {
    return sorted(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json sorted(const Json& value) {
    if (!value.is_object()) return value;
    std::map<std::string, Json> members;
    for (const auto& [key, member] : value.get_ref<const Json::object_t&>()) members[key] = sorted(member);
    return Json::object_t(std::make_move_iterator(members.begin()), std::make_move_iterator(members.end()));
}

Json rules_json(const Rules& rules, Format format) {
    Json object;
    for (const RuleValue& rule : rule_values(rules, format)) {
        Json& value = object[std::string(rule.key)];
        switch (rule.type) {
        case RuleType::flag: value = rule.text == "true"; break;
        case RuleType::number: value = std::stoi(rule.text); break;
        case RuleType::word: value = rule.text; break;
        }
    }
    return object;
}

}  // namespace blackjack
