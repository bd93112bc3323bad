#include <map>

#include <blackjack/game.hpp>
#include <blackjack/system.hpp>
#include <blackjack/table_api.hpp>
#include <fmt/format.h>

#include "store/files/rules_file.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 64;
constexpr std::string_view how_to_begin = "begin each table with a line such as [tables.high]";

bool looks_like_setting(std::string_view line) {
    return lower_case(line).starts_with("[table") || looks_like_rule(line);
}

std::optional<Money> chips_at(const fs::path& file, const toml::table& table, std::string_view key) {
    const toml::node* const node = table.get(key);
    if (node == nullptr) return std::nullopt;
    const std::int64_t chips = parse_integer(value_text(*node)).value_or(0);
    if (chips < 1 || chips > largest_bankroll_in_chips)
        throw error_at(file, *node, fmt::format("{} cannot be {}: give whole chips", key, quote(value_text(*node))));
    return one_chip * chips;
}

TableOffer read_table(const fs::path& file, std::string_view table_name, const toml::node& node) {
    const toml::table* const keys = node.as_table();
    if (keys == nullptr) throw error_at(file, node, fmt::format("{} is no table: {}", quote(table_name), how_to_begin));
    if (table_name.empty() || table_name.size() > longest_name || has_control(table_name))
        throw error_at(file, node,
                       fmt::format("a table's name is 1 to {} bytes, without control characters", longest_name));
    TableOffer table{
        std::string(table_name),
        rules_in(file, *keys, "bankroll min_bet max_bet"),
        {chips_at(file, *keys, "bankroll"), chips_at(file, *keys, "min_bet"), chips_at(file, *keys, "max_bet")}};
    try {
        const Setup setup = table.setup("");
        validate_table(setup);
        if (ending_of({.setup = std::make_shared<const Setup>(setup), .balance = setup.limits.bankroll}))
            throw Error("the bankroll is too small for one round");
    } catch (const Error& error) {
        throw error_at(file, node, fmt::format("at table {}, {}", quote(table_name), error.what()));
    }
    return table;
}

}  // namespace

std::vector<TableOffer> default_tables() {
    std::vector<TableOffer> tables;
    for (const Preset& each : presets()) {
        const Limits limits = each.rules.betting ? Limits{one_chip * 1000, one_chip * 5, one_chip * 500} : Limits{};
        tables.push_back({std::string(each.name), each.rules, limits});
    }
    return tables;
}

std::vector<TableOffer> read_tables_file(const fs::path& file) {
    const toml::table whole = read_toml_file(file, {.contents = "tables",
                                                    .example = R"([tables.high] or base = "casino")",
                                                    .looks_like_setting = looks_like_setting,
                                                    .is_read_in_lower_case = true});
    std::map<toml::source_position, TableOffer> in_order;
    for (const auto& [key, node] : whole) {
        if (lower_case(key.str()) != "tables" || !node.is_table())
            throw error_at(file, node, fmt::format("{} is outside any table: {}", quote(key.str()), how_to_begin));
        for (const auto& [table_name, table] : *node.as_table())
            in_order.emplace(table_name.source().begin, read_table(file, table_name.str(), table));
    }
    if (in_order.empty()) throw Error(fmt::format("{}: it holds no tables: {}", display_name(file), how_to_begin));
    std::vector<TableOffer> tables;
    tables.reserve(in_order.size());
    for (auto& [place, table] : in_order) tables.push_back(std::move(table));
    return tables;
}

}  // namespace blackjack
