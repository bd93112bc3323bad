#include <cmath>
#include <cstdlib>

#include <blackjack/files.hpp>
#include <fmt/format.h>

#include "store/files/charts.hpp"
#include "store/files/rules_file.hpp"

namespace blackjack {
namespace {

constexpr auto plan_keys =
    std::to_array<std::string_view>({"rules", "chart", "count", "start", "true_count", "bets", "insure_at", "index"});
constexpr auto index_keys = std::to_array<std::string_view>({"hand", "up", "at", "play", "below"});
constexpr int largest_tag = 20;

bool looks_like_setting(std::string_view line) {
    const auto words = split(line, " :\t\"'[]");
    return line.starts_with('[') || (!words.empty() && std::ranges::count(plan_keys, as_identifier(words.front())) > 0);
}

std::optional<RunningCount> as_running_count(std::optional<double> value, int largest) {
    if (!value || !(std::abs(*value) <= largest) || std::abs(running_count_of(*value).value() - *value) > 1e-9)
        return std::nullopt;
    return running_count_of(*value);
}

std::string fractions_to_use(int largest) {
    return fmt::format("give a number from -{0} to {0}, with two decimals at most", largest);
}

std::string counts_to_use() {
    std::vector<std::string_view> names(count_systems().size());
    std::ranges::transform(count_systems(), names.begin(), &CountSystem::name);
    return fmt::format("use {}; or list ten tags, the ace's first", one_of(names));
}

/// A value, with the name that a message gives it.
struct Entry {
    std::string key;
    const toml::node* node = nullptr;

    std::string text() const { return value_text(*node); }
};

using Entries = std::map<std::string, Entry>;

class PlanReader {
public:
    PlanReader(std::filesystem::path file, const Rules& rules, PlanBets bets)
        : file_(std::move(file)), rules_(rules), bets_(bets) {}

    Strategy read(const toml::table& table) const {
        const Entries entries = entries_of(table, plan_keys);
        rules_among(entries);  // a slip in them is named even where other rules are in force
        Plan plan{Chart(rules_.opponent), counting_of(entries)};
        if (entries.contains("insure_at")) plan.insure_at = count_in(entries.at("insure_at"));
        if (entries.contains("index")) add_indices(entries.at("index"), plan);
        const BetRamp bets = entries.contains("bets") ? bets_in(entries.at("bets")) : BetRamp();
        plan.chart = entries.contains("chart") ? chart_in(entries.at("chart")) : best_chart(rules_);
        return {StartedBy::chart, std::move(plan), bets_ == PlanBets::unused ? BetRamp() : bets};
    }

    Rules own_rules(const toml::table& table) const { return rules_among(entries_of(table, plan_keys)); }

private:
    Rules rules_among(const Entries& entries) const {
        if (!entries.contains("rules")) return preset(rules_for_counting);
        const toml::table* const keys = entries.at("rules").node->as_table();
        if (keys == nullptr) refuse(entries.at("rules"), R"(write it as { base = "casino", decks = 2 })");
        return rules_in(file_, *keys, "", preset(rules_for_counting));
    }

    [[noreturn]] void refuse(const toml::node& node, std::string_view cause) const {
        throw error_at(file_, node, cause);
    }

    [[noreturn]] void refuse(const Entry& entry, std::string_view remedy) const {
        const std::string value = entry.node->is_value() ? quote(entry.text()) : entry.text();
        refuse(*entry.node, fmt::format("'{}' cannot be {}: {}", entry.key, value, remedy));
    }

    Entries entries_of(const toml::table& table, std::span<const std::string_view> known) const {
        Entries entries;
        for (const auto& [written, node] : table) {
            const std::string key = as_identifier(written.str());
            if (std::ranges::find(known, key) == known.end())
                refuse(node, fmt::format("unknown key {}: use {}", quote(written.str()), one_of(known)));
            if (!entries.try_emplace(key, Entry{key, &node}).second)
                refuse(node, fmt::format("'{}' is given twice", key));
        }
        return entries;
    }

    int count_in(const Entry& entry) const {
        const auto count = parse_count(entry.text());
        if (!count) refuse(entry, fmt::format("give a whole count, from -{0} to {0}", largest_count));
        return *count;
    }

    RunningCount fraction_in(const Entry& entry, int largest) const {
        const auto count = as_running_count(entry.node->value<double>(), largest);
        if (!count) refuse(entry, fractions_to_use(largest));
        return *count;
    }

    Counting counting_of(const Entries& entries) const {
        if (!entries.contains("count"))
            throw Error(fmt::format(R"({}: 'count' is missing: a plan needs one, such as count = "hi-lo")",
                                    display_name(file_)));
        Counting counting = tags_in(entries.at("count"));
        if (entries.contains("start")) counting.start = fraction_in(entries.at("start"), largest_count);
        if (!entries.contains("true_count")) return counting;
        const auto way = from_name<TrueCount>(as_identifier(entries.at("true_count").text()));
        if (!way) refuse(entries.at("true_count"), "use " + one_of(Names<TrueCount>::all));
        counting.true_count = *way;
        return counting;
    }

    Counting tags_in(const Entry& entry) const {
        const toml::array* const tags = entry.node->as_array();
        if (tags == nullptr) {
            if (const CountSystem* system = count_system_named(entry.text())) return system->for_decks(rules_.decks);
            refuse(entry, counts_to_use());
        }
        Counting counting;
        if (tags->size() != counting.tags.size())
            refuse(*tags, fmt::format("'count' has {}: list ten, for A, 2, 3, 4, 5, 6, 7, 8, 9 and T",
                                      count_of(static_cast<std::int64_t>(tags->size()), "tag")));
        std::ranges::transform(*tags, counting.tags.begin(),
                               [&](const toml::node& tag) { return fraction_in({entry.key, &tag}, largest_tag); });
        return counting;
    }

    BetRamp bets_in(const Entry& entry) const {
        constexpr std::string_view example = "write whole counts and chips, as in bets = { 0 = 1, 2 = 4 }";
        const toml::table* const table = entry.node->as_table();
        if (table == nullptr) refuse(entry, example);
        if (table->empty()) refuse(*table, fmt::format("'bets' is empty: {}", example));
        std::map<int, Money> steps;
        for (const auto& [key, node] : *table) {
            const auto count = parse_count(key.str());
            if (!count) refuse(node, fmt::format("'bets' cannot have the count {}: {}", quote(key.str()), example));
            if (node.is_table())  // TOML reads 1.5 = 4 as a table in a table
                refuse(node, fmt::format("'bets' cannot have a fraction after {}: {}", *count, example));
            if (!steps.try_emplace(*count, bet_in({fmt::format("bets.{}", *count), &node})).second)
                refuse(node, fmt::format("'bets' has the count {} twice", *count));
        }
        return BetRamp(std::move(steps));
    }

    Money bet_in(const Entry& entry) const {
        const auto chips = parse_integer(entry.text());
        if (!chips || *chips < 0 || *chips > largest_bet_in_chips)
            refuse(entry, fmt::format("give whole chips, from 1 to {}, or 0 to sit out", largest_bet_in_chips));
        if (*chips == 0 && bets_ == PlanBets::every_round)
            refuse(entry, "to sit out, a plan must play one box alone at a table of several boxes");
        return one_chip * *chips;
    }

    void add_indices(const Entry& entry, Plan& plan) const {
        constexpr std::string_view example =
            R"(write index = [{ hand = "hard 16", up = "T", at = 0, play = "S", below = "H" }])";
        const toml::array* const list = entry.node->as_array();
        if (list == nullptr) refuse(entry, example);
        for (const toml::node& item : *list) {
            if (!item.is_table()) refuse({entry.key, &item}, example);
            const Entries index = entries_of(*item.as_table(), index_keys);
            for (const std::string_view key : index_keys) {
                if (!index.contains(std::string(key))) refuse(item, fmt::format("this index has no '{}'", key));
            }
            add_index(index, plan);
        }
    }

    void add_index(const Entries& index, Plan& plan) const {
        const auto column = parse_column(index.at("up").text(), rules_.opponent);
        if (!column)
            refuse(index.at("up"), rules_.opponent == Opponent::dealer ? "give an up card, from 2 to A"
                                                                       : "give the rival's total, as H12 or S17");
        const std::vector<ChartHand> all_rows = Chart::rows(true);
        std::vector<ChartHand> rows = parse_rows(index.at("hand").text(), {});
        std::erase_if(rows, [&](ChartHand row) { return std::ranges::find(all_rows, row) == all_rows.end(); });
        if (rows.empty()) refuse(index.at("hand"), "write it as hard 16, soft 18 or pair 8");
        for (const ChartHand row : rows) {
            const IndexPlay play{count_in(index.at("at")), advice_in(index.at("play"), row),
                                 advice_in(index.at("below"), row)};
            if (!plan.list_for(play).try_emplace({row, *column}, play).second)
                refuse(*index.at("hand").node,
                       fmt::format(
                           "'index' has {} twice: a cell may have one that names a surrender, and one that does not",
                           cell_label(rules_.opponent, {row, *column})));
        }
    }

    std::optional<Advice> advice_in(const Entry& entry, ChartHand row) const {
        const auto meaning = parse_cell(entry.text());
        if (!meaning || !meaning->suits(row)) refuse(entry, cells_to_use);
        return meaning->under(rules_);
    }

    Chart chart_in(const Entry& entry) const {
        if (!entry.node->is_string() || entry.text().empty()) refuse(entry, "give basic, or a chart's file");
        try {
            return choose_chart(entry.text(), rules_, file_.parent_path()).chart;
        } catch (const Error& error) {
            refuse(*entry.node, fmt::format("'chart': {}", error.what()));
        }
    }

    std::filesystem::path file_;
    const Rules& rules_;
    PlanBets bets_;
};

toml::table plan_table(const std::filesystem::path& file) {
    return read_toml_file(
        file, {.contents = "plan", .example = R"(count = "hi-lo")", .looks_like_setting = looks_like_setting});
}

}  // namespace

Strategy read_plan_file(const std::filesystem::path& file, const Rules& rules, PlanBets bets) {
    return PlanReader(file, rules, bets).read(plan_table(file));
}

Rules rules_in_plan_file(const std::filesystem::path& file) {
    return PlanReader(file, Rules{}, PlanBets::unused).own_rules(plan_table(file));
}

Counting choose_counting(const std::string& name_or_tags, int decks) {
    if (const CountSystem* system = count_system_named(name_or_tags)) return system->as_usually_played(decks);
    const auto words = split(name_or_tags, ", []");
    Counting counting;
    if (words.size() != counting.tags.size())
        throw Error(fmt::format("unknown count {}: {}", quote(name_or_tags), counts_to_use()));
    std::ranges::transform(words, counting.tags.begin(), [&](std::string_view word) {
        const auto tag = as_running_count(parse_decimal(word), largest_tag);
        if (!tag) throw Error(fmt::format("a tag cannot be {}: {}", quote(word), fractions_to_use(largest_tag)));
        return *tag;
    });
    return counting;
}

TrueCount choose_true_count(std::string_view setting, std::string_view word) {
    if (const auto way = from_name<TrueCount>(as_identifier(word))) return *way;
    throw Error(fmt::format("{} cannot be {}: use {}", setting, quote(word), one_of(Names<TrueCount>::all)));
}

}  // namespace blackjack
