#include <limits>

#include "cli/prospects.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

std::size_t chosen_index_count(const std::optional<std::string>& given) {
    if (!given) return usual_index_count;
    if (lower_case(*given) == "all") return std::numeric_limits<std::size_t>::max();
    const auto count = parse_integer(*given);
    if (!count || *count < 0)
        throw Error(fmt::format("--indices cannot be {}: give a whole number, or all", quote(*given)));
    return static_cast<std::size_t>(*count);
}

/// Without its sign, 0.5 could be a half or half a percent.
double chosen_risk(const std::string& given) {
    std::string_view text = trim(given);
    const double percent = take_suffix(text, "%") ? parse_decimal(trim(text)).value_or(0) : 0;
    if (percent <= 0 || percent >= 100)
        throw Error(fmt::format("--risk cannot be {}: give a percentage with its sign, such as 5%", quote(given)));
    return percent / 100;
}

PlanRequest chosen_request(const PlanFlags& flags, const Rules& rules) {
    PlanRequest request{rules, choose_counting(flags.count, rules.decks)};
    if (flags.true_count) request.counting.true_count = choose_true_count("--true-count", *flags.true_count);
    const Money least = flags.min_bet.value_or(one_chip);
    request.bets = {least, flags.max_bet.value_or(usual_most(least)), flags.bankroll};
    if (flags.risk && !flags.bankroll) throw Error("--risk is that of losing a bankroll: add --bankroll");
    if (flags.risk) request.bets.risk = chosen_risk(*flags.risk);
    request.most_indices = chosen_index_count(flags.indices);
    request.own_box = flags.chosen_box(rules);
    return request;
}

std::string in_100_rounds_text(double in_a_round) { return signed_text(100 * in_a_round, 2); }

std::vector<std::string> figure_lines(const TriedPlan& tried, const Setup& setup, const PlanFlags& flags) {
    const Totals& totals = tried.totals;
    const auto three_places = [](double chips) { return fmt::format("{:.3f}", chips); };
    const Estimate win = win_of(totals);
    std::vector<std::string> lines{
        fmt::format("\nTried on {} with seed {}, none of which tuned it:", count_of(totals.rounds, "round"),
                    quote(setup.seed)),
        figure_line("win", fmt::format("{} chips in 100 rounds {}", in_100_rounds_text(win.value),
                                       has_too_few_bets(totals) ? "(too few rounds for an interval)"
                                                                : interval_text(win, in_100_rounds_text))),
        figure_line("average bet", three_places(totals.average_bet()) + " chips"),
        figure_line("deviation", fmt::format("{} chips a round {}", three_places(tried.deviation.value),
                                             tried.deviation.low > 0 ? interval_text(tried.deviation, three_places)
                                                                     : "(too few rounds for an interval)"))};
    std::ranges::copy(prospect_lines(totals, tried.best.bets, flags), std::back_inserter(lines));
    return lines;
}

std::vector<std::string> quality_lines(const CountQuality& quality, const PlanRequest& request) {
    const auto row = [](std::string_view title, const std::function<std::string(int points)>& cell) {
        std::string line = fmt::format("  {:<14}", title);
        for (int points = ace_points; points <= ten_points; ++points) line += fmt::format("{:>7}", cell(points));
        return line;
    };
    const auto effects = [&](std::string_view title, double cards) {
        return row(title, [&](int points) {
            return signed_text(100 * cards * quality.effects_of_removal[static_cast<std::size_t>(points - ace_points)],
                               3);
        });
    };
    std::vector<std::string> lines{"\nThe effect of removing one card, in percent of the bet:",
                                   row("", [](int points) { return std::string(label(static_cast<Rank>(points))); }),
                                   effects("from the shoe", 1)};
    if (request.rules.decks > 1) lines.push_back(effects("from each deck", request.rules.decks));
    lines.push_back(row("its tag", [&](int points) { return card_count_text(request.counting.tag(points).value()); }));
    lines.push_back(fmt::format("The count's betting correlation is {:.2f}, and its insurance correlation {:.2f}.",
                                quality.betting_correlation, quality.insurance_correlation));
    return lines;
}

}  // namespace

Status run_plan(const PlanFlags& flags) {
    flags.require_bankroll_for_trip();
    const Setup setup = flags.chosen_setup(rules_for_counting);
    const PlanRequest request = chosen_request(flags, setup.rules);
    const TriedPlan tried = tried_plan(request, {setup.seed, flags.rounds, flags.chosen_threads()}, watch());
    const CountQuality quality = quality_of(request.counting, setup.rules, tried.best.plan.chart, watch());
    if (flags.json) {
        say(plan_json(tried, quality, request)
                .merge(totals_json(tried.totals, setup.seed, tried.best.bets, flags.funds())));
        return Status::fine;
    }
    write_output(plan_toml(tried.best, request));
    flush_output();
    say_aside(std::array{(output_is_terminal() ? "\n" : "") + verdict_text(tried, request)});
    say_aside(figure_lines(tried, setup, flags));
    say_aside(quality_lines(quality, request));
    return Status::fine;
}

}  // namespace blackjack
