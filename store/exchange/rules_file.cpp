#include "store/exchange/rules_file.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "engine/rules/keys.hpp"
#include "engine/text/text.hpp"
#include "store/system/line_reader.hpp"

namespace blackjack {
namespace {

constexpr std::size_t largest_file = 1 << 16;
constexpr std::size_t longest_rule_line = 1000;  // toml++ recurses once for each dot in a key

/// The text in lower case, since no key or value has capitals, and with a title above the first key blanked out.
std::string read_text(LineReader& lines) {
    std::string text;
    bool is_blank = true;
    bool found_key = false;
    bool found_title = false;
    while (const auto line = lines.next()) {
        is_blank = is_blank && trim(*line).empty();
        const std::string content(trim(replace_all(std::string(line->substr(0, line->find('#'))), "\u00A0", " ")));
        if (content.size() > longest_rule_line) throw lines.error("the line is too long for a rule");
        found_key = found_key || content.find('=') != std::string_view::npos;
        const auto words = split(content, " :\t");
        const auto is_key = [&](const RuleValue& rule) { return rule.key == as_identifier(words.front()); };
        const bool is_title = !found_key && !words.empty() && as_identifier(words.front()) != "base" &&
                              std::ranges::none_of(rule_values(Rules{}), is_key);
        found_title = found_title || is_title;
        text.append(is_title ? "" : lower_case(content)).append("\n");
        if (text.size() > largest_file) throw lines.file_error("it is larger than the limit of 64 KiB for rules");
    }
    if (is_blank || (found_title && !found_key))
        throw lines.file_error("it holds no rules: `blackjack rules classic` prints an example");
    return text;
}

std::string value_text(const toml::node& node) {
    if (const auto text = node.value_exact<std::string>()) return *text;
    if (const auto flag = node.value_exact<bool>()) return *flag ? "true" : "false";
    if (const auto number = node.value_exact<std::int64_t>()) return std::to_string(*number);
    if (const auto number = node.value_exact<double>()) return fmt::format("{}", *number);
    return node.is_table() ? "a table" : "a list or date";
}

}  // namespace

Rules read_rules_file(const std::filesystem::path& file) {
    LineReader lines(file);
    toml::table table;
    try {
        table = toml::parse(read_text(lines));
    } catch (const toml::parse_error& error) {
        throw lines.error(printable(error.description()) + R"(; write a rule as decks = 2 or double = "any")",
                          error.source().begin.line);
    }

    Rules rules;
    for (const bool base_pass : {true, false}) {
        for (const auto& [key, node] : table) {
            if ((key.str() == "base") != base_pass) continue;
            try {
                if (base_pass) {
                    rules = preset(value_text(node));
                } else {
                    set_rule(rules, key.str(), value_text(node));
                }
            } catch (const Error& error) {
                throw lines.error(error.what(), node.source().begin.line);
            }
        }
    }
    return rules;
}

Rules choose_rules(const std::string& preset_or_file, std::span<const std::string> changes) {
    const bool is_preset =
        std::ranges::find(presets(), as_identifier(preset_or_file), &Preset::name) != presets().end();
    std::error_code unreachable;
    const bool is_file = !is_preset && (preset_or_file.find_first_of("./") != std::string::npos ||
                                        std::filesystem::exists(preset_or_file, unreachable));
    Rules rules = is_file ? read_rules_file(preset_or_file) : preset(preset_or_file);
    for (const std::string_view change : changes) {
        const std::size_t equals = change.find('=');
        if (equals == std::string_view::npos)
            throw Error(fmt::format("cannot set {}: write key=value, as in decks=2", quote(change)));
        set_rule(rules, change.substr(0, equals), change.substr(equals + 1));
    }
    try {
        validate(rules);
    } catch (const Error& error) {
        throw Error(is_file ? fmt::format("{}: {}", display_name(preset_or_file), error.what()) : error.what());
    }
    return rules;
}

std::string rules_toml(const Rules& rules) {
    std::string text;
    for (const RuleValue& rule : rule_values(rules)) {
        const std::string_view mark = rule.type == RuleType::word ? "\"" : "";
        text += fmt::format("{:<28}# {}\n", fmt::format("{} = {}{}{}", rule.key, mark, rule.text, mark), rule.meaning);
    }
    return text;
}

}  // namespace blackjack
