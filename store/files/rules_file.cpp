#include "store/files/rules_file.hpp"

#include <blackjack/files.hpp>
#include <blackjack/system.hpp>
#include <fmt/format.h>

#include "store/files/charts.hpp"

namespace blackjack {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool is_key(std::string_view word) {
    const auto rules = rule_values(Rules{}, newest_format);
    return word == "base" || std::ranges::find(rules, word, &RuleValue::key) != rules.end();
}

bool is_rule_value(std::string_view word) {
    const bool is_small_number = word.size() <= 2 && parse_integer(word);
    return is_small_number || is_rule_word(word);
}

}  // namespace

bool looks_like_rule(std::string_view line) {
    const std::string lowered = lower_case(line);
    const auto words = split(lowered, " :\t\"',;");
    if (words.empty()) return false;
    if (is_key(as_identifier(words.front())) || is_one_of(words.back(), {"true", "false", "yes", "no"})) return true;

    const auto has_value_after = [&](std::size_t place) {
        const auto rest = split(std::string_view(lowered).substr(std::min(place, lowered.size() - 1) + 1), " \t\"',;");
        return rest.size() == 1 && is_rule_value(rest.front());
    };
    return has_value_after(lowered.find(':')) || has_value_after(lowered.find_first_of(" \t"));
}

Rules rules_in(const std::filesystem::path& file, const toml::table& table, std::string_view other_keys, Rules rules) {
    for (const bool base_pass : {true, false}) {
        for (const auto& [key, node] : table) {
            if ((key.str() == "base") != base_pass || is_among(key.str(), other_keys)) continue;
            try {
                if (base_pass) {
                    rules = preset(value_text(node));
                } else {
                    set_rule(rules, key.str(), value_text(node));
                }
            } catch (const Error& error) {
                const bool may_mean_other = !other_keys.empty() && !is_key(as_identifier(key.str()));
                throw error_at(file, node,
                               may_mean_other ? fmt::format("{}; or base, {}", error.what(),
                                                            replace_all(std::string(other_keys), " ", ", "))
                                              : error.what());
            }
        }
    }
    return rules;
}

Rules read_rules_file(const std::filesystem::path& file) {
    const toml::table table = read_toml_file(file, {.contents = "rules",
                                                    .example = R"(decks = 2 or double = "any")",
                                                    .looks_like_setting = looks_like_rule,
                                                    .is_read_in_lower_case = true});
    return table.contains("count") ? rules_in_plan_file(file) : rules_in(file, table);
}

Rules with_changes(Rules rules, std::span<const std::string> changes) {
    for (const std::string_view change : changes) {
        const std::size_t equals = change.find('=');
        if (equals == std::string_view::npos)
            throw Error(fmt::format("cannot set {}: write key=value, as in decks=2", quote(change)));
        set_rule(rules, change.substr(0, equals), change.substr(equals + 1));
    }
    return rules;
}

Rules choose_rules(const std::string& preset_or_file, std::span<const std::string> changes) {
    const bool is_preset =
        std::ranges::find(presets(), as_identifier(preset_or_file), &Preset::name) != presets().end();
    std::error_code unreachable;
    const bool is_file = !is_preset && (preset_or_file.find_first_of("./") != std::string::npos ||
                                        std::filesystem::exists(preset_or_file, unreachable));
    const Rules rules = with_changes(is_file ? read_rules_file(preset_or_file) : preset(preset_or_file), changes);
    try {
        validate(rules);
    } catch (const Error& error) {
        throw Error(is_file ? fmt::format("{}: {}", display_name(preset_or_file), error.what()) : error.what());
    }
    return rules;
}

std::string rule_as_toml(const RuleValue& rule) {
    return fmt::format("{0} = {1}{2}{1}", rule.key, rule.type == RuleType::word ? "\"" : "", rule.text);
}

std::string rules_toml(const Rules& rules) {
    std::string text;
    for (const RuleValue& rule : rule_values(rules, newest_format))
        text += fmt::format("{:<28}# {}\n", rule_as_toml(rule), rule.meaning);
    return text;
}

}  // namespace blackjack
