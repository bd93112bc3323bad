#include "cli/prospects.hpp"

#include <cmath>

#include "cli/views.hpp"

namespace blackjack {
namespace {

/// One too large for 64 bits is written as a fraction.
Json amount_json(WideSum sum) {
    const auto narrow = static_cast<std::int64_t>(sum);
    return narrow == sum ? Json(narrow) : Json(static_cast<double>(sum));
}

Json count_json(const std::pair<const int, Sums>& entry) {
    const auto& [count, sums] = entry;
    return Json::object({{"count", count},
                         {"rounds", sums.rounds},
                         {"staked", amount_json(sums.staked)},
                         {"net", amount_json(sums.net)},
                         {"ev", sums.value()}});
}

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

std::string risk_text(double risk) { return risk < 1e-5 ? "under 0.001%" : fmt::format("{:.3g}%", 100 * risk); }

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

Json estimate_json(const std::string& key, const std::optional<Estimate>& estimate) {
    if (!estimate) return Json::object();
    return Json::object(
        {{key, estimate->value}, {key + "_interval", Json::list(std::array{estimate->low, estimate->high})}});
}

Json totals_json(const Totals& totals, const std::string& seed, const BetRamp& bets, const SimulateFlags& flags) {
    Json object = tally_json({totals.wins, totals.losses, totals.pushes});
    object.add({{"net", amount_json(totals.net)},
                {"staked", amount_json(totals.staked)},
                {"ev", totals.value()},
                {"standard_error", totals.standard_error()},
                {"player_busts", totals.player_busts},
                {"dealer_busts", totals.dealer_busts},
                {"seed", seed},
                {"sat_out", totals.sat_out},
                {"average_bet", totals.average_bet()},
                {"per_round", totals.per_round()},
                {"per_round_error", totals.per_round_error()},
                {"per_round_sd", totals.deviation()}});
    object.merge(estimate_json("n0", n0_of(totals))).merge(estimate_json("score", score_of(totals)));
    if (flags.bankroll)
        object.merge(estimate_json("risk_of_ruin", risk_of_ruin(totals, bets, in_chips(*flags.bankroll))));
    if (flags.bankroll && flags.chosen_trip()) {
        object.add({{"trip", flags.chosen_trip()}});
        object.merge(
            estimate_json("trip_risk", risk_of_ruin(totals, bets, in_chips(*flags.bankroll), flags.chosen_trip())));
    }
    return object.add({{"by_count", Json::list(totals.by_count, count_json)}});
}

}  // namespace blackjack
