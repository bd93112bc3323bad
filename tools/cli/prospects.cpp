#include "cli/prospects.hpp"

#include <cmath>

#include "cli/views.hpp"

namespace blackjack {
namespace {

std::string rounds_text(double rounds) { return with_commas(std::llround(std::min(rounds, 1e18))); }

void add_risks(std::vector<std::string>& lines, const Totals& totals, const BetRamp& bets, const SimulateFlags& flags) {
    if (totals.staked == 0) {
        lines.push_back(figure_line("risk of ruin", bets.ever_bets()
                                                        ? "none in these rounds, in which the plan never bet"
                                                        : "none: the plan never bets"));
        return;
    }
    const double bankroll = in_chips(*flags.bankroll);
    const auto add = [&](std::string_view label, const Estimate& risk, const std::string& terms) {
        lines.push_back(
            figure_line(label, fmt::format("{} {} {}", risk_text(risk.value), terms, interval_text(risk, risk_text))));
    };
    add("risk of ruin", risk_of_ruin(totals, bets, bankroll), "with " + count_of(std::llround(bankroll), "chip"));
    if (flags.chosen_trip())
        add("on a trip", risk_of_ruin(totals, bets, bankroll, flags.chosen_trip()),
            "in " + count_of(*flags.chosen_trip(), "round"));
}

}  // namespace

std::string figure_line(std::string_view label, std::string_view text) {
    return fmt::format("  {:<14} {}", label, text);
}

std::string interval_text(const Estimate& estimate, const std::function<std::string(double)>& text) {
    if (!std::isinf(estimate.high) && text(estimate.low) == text(estimate.high))
        return fmt::format("(95%: {})", text(estimate.low));
    return std::isinf(estimate.high) ? fmt::format("(95%: {} or more)", text(estimate.low))
                                     : fmt::format("(95%: {} to {})", text(estimate.low), text(estimate.high));
}

std::vector<std::string> prospect_lines(const Totals& totals, const BetRamp& bets, const SimulateFlags& flags) {
    const auto n0 = n0_of(totals);
    std::vector<std::string> lines;
    if (totals.staked > 0 && has_too_few_bets(totals)) {
        if (n0 || flags.bankroll)
            lines.push_back(figure_line("", fmt::format("SCORE, N0 and the risk of ruin need at least {} with a bet.",
                                                        count_of(fewest_bets, "round"))));
        return lines;
    }
    if (const auto score = score_of(totals)) {
        const auto text = [](double value) { return fmt::format("{:.1f}", value); };
        lines.push_back(figure_line("SCORE", fmt::format("{} {}", text(score->value), interval_text(*score, text))));
        lines.push_back(
            figure_line("N0", fmt::format("{} rounds {}", rounds_text(n0->value), interval_text(*n0, rounds_text))));
    }
    if (flags.bankroll) add_risks(lines, totals, bets, flags);
    if (const auto needed = rounds_needed(totals); needed && (n0 || flags.bankroll)) {
        const double round_number = std::pow(10, std::floor(std::log10(*needed)) - 1);
        lines.push_back(
            figure_line("", fmt::format("All this rests on the win. To know that to a tenth takes over {} rounds.",
                                        rounds_text(std::floor(*needed / round_number) * round_number))));
    }
    return lines;
}

}  // namespace blackjack
