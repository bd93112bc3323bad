#include <cmath>

#include <blackjack/files.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "store/files/rules_file.hpp"

namespace blackjack {
namespace {

std::string terms_text(const PlanRequest& request) {
    const BetTerms& terms = request.bets;
    std::string text = rules_text(request.rules);
    if (request.own_box) text += fmt::format("; box {} alone", *request.own_box);
    if (request.rules.betting)
        text += fmt::format("; bets of {} to {}", money_text(terms.least), money_text(terms.most));
    if (terms.bankroll) text += "; a bankroll of " + money_text(*terms.bankroll);
    if (terms.risk) text += fmt::format("; a risk of {:.4g}%", 100 * *terms.risk);
    return text;
}

std::string rules_line(const Rules& rules) {
    const Preset& base = nearest_preset(rules);
    std::string line = fmt::format("rules = {{ base = \"{}\"", base.name);
    const auto usual = rule_values(base.rules, newest_format);
    for (auto in_base = usual.begin(); const RuleValue& rule : rule_values(rules, newest_format)) {
        if (rule.text != (in_base++)->text) line += ", " + rule_as_toml(rule);
    }
    return line + " }\n";
}

std::string count_lines(const Counting& counting, int decks) {
    const auto is_it = [&](const CountSystem& system) {
        const Counting own = system.for_decks(decks);
        return own.tags == counting.tags && own.start == counting.start;
    };
    const auto known = std::ranges::find_if(count_systems(), is_it);
    const bool is_known = known != count_systems().end();
    std::array<double, ten_points> tags{};
    std::ranges::transform(counting.tags, tags.begin(), &RunningCount::value);
    std::string lines =
        is_known ? fmt::format("count = \"{}\"\n", known->name) : fmt::format("count = [{}]\n", fmt::join(tags, ", "));
    if (counting.start != RunningCount{}) lines += fmt::format("start = {}\n", counting.start.value());
    return lines + fmt::format("true_count = \"{}\"\n", name(counting.true_count));
}

std::string bets_line(const BetRamp& bets) {
    std::vector<std::string> steps;
    for (const auto& [count, bet] : bets.steps())
        steps.push_back(fmt::format("{} = {}", count, std::llround(in_chips(bet))));
    return fmt::format("bets = {{ {} }}\n", fmt::join(steps, ", "));
}

std::string to_two_figures(double chips) {
    return fmt::format("{:.{}f}", chips, std::max(0, 1 - static_cast<int>(std::floor(std::log10(chips)))));
}

std::string index_entry(ChartCell cell, const IndexPlay& index) {
    const auto quoted = [](const std::string& text) { return fmt::format("\"{}\",", text); };
    return fmt::format(
        "  {{ hand = {:<10} up = {} at = {:<4} play = {:<5} below = {:<4} }},", quoted(row_label(cell.first)),
        quoted(cell.second.value == ten_points ? "T" : column_label(Opponent::dealer, cell.second)),
        fmt::format("{},", index.at), quoted(advice_code(index.play)), fmt::format("\"{}\"", advice_code(index.below)));
}

}  // namespace

std::string plan_toml(const BestPlan& best, const PlanRequest& request) {
    std::string insurance;
    std::string entries;
    for (int rank = 1; const RankedIndex& index : best.indices) {
        const std::string remark = fmt::format("  # {}: {}\n", rank++, to_two_figures(100 * index.earns));
        if (index.cell) {
            entries += index_entry(*index.cell, index.play) + remark;
        } else {
            insurance = fmt::format("insure_at = {}{}", index.play.at, remark);
        }
    }
    std::string text = fmt::format("# The best plan for {}.\n", terms_text(request)) + rules_line(request.rules) +
                       count_lines(request.counting, request.rules.decks);
    if (request.rules.betting) text += bets_line(best.bets);
    if (best.indices.empty()) return text;
    text += fmt::format(
        "\n# {} of the {} indices that gain: each with its rank, and about how many chips it earns in 100 rounds.\n",
        best.indices.size(), best.indices_found);
    return text + insurance + (entries.empty() ? "" : "index = [\n" + entries + "]\n");
}

}  // namespace blackjack
