#include <cmath>

#include <blackjack/simulation.hpp>

#include "cli/commands.hpp"
#include "cli/prompter.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

constexpr std::int64_t default_rounds = 1'000'000;
constexpr double rarest_count_listed = 0.005;

Strategy chosen_strategy(const SimulateFlags& flags, const Rules& rules) {
    flags.require_betting_for_bet(rules);
    const auto box = flags.chosen_box(rules);
    Strategy strategy = choose_strategy(flags.strategy.value_or("basic"), rules, {box, !flags.bet}, watch());
    if (flags.bet) strategy.bet_flat(parse_bet_reply(*flags.bet, {.betting = true}, std::nullopt).front());
    return strategy;
}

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

Json totals_json(const Totals& totals, const Setup& setup, const BetRamp& bets, std::optional<std::int64_t> bankroll) {
    Json object = tally_json({totals.wins, totals.losses, totals.pushes});
    object.add({{"net", amount_json(totals.net)},
                {"staked", amount_json(totals.staked)},
                {"ev", totals.value()},
                {"standard_error", totals.standard_error()},
                {"player_busts", totals.player_busts},
                {"dealer_busts", totals.dealer_busts},
                {"seed", setup.seed},
                {"sat_out", totals.sat_out},
                {"average_bet", totals.average_bet()},
                {"per_round", totals.per_round()},
                {"per_round_error", totals.per_round_error()},
                {"per_round_sd", totals.deviation()}});
    const auto add = [&](const std::string& key, const std::optional<Estimate>& estimate) {
        if (estimate)
            object.add(
                {{key, estimate->value}, {key + "_interval", Json::list(std::array{estimate->low, estimate->high})}});
    };
    add("n0", n0_of(totals));
    add("score", score_of(totals));
    if (bankroll) add("risk_of_ruin", risk_of_ruin(totals, bets, static_cast<double>(*bankroll)));
    return object.add({{"by_count", Json::list(totals.by_count, count_json)}});
}

std::string share_text(std::int64_t part, const Totals& totals) {
    return fmt::format("{:.2f}%", 100.0 * static_cast<double>(part) / static_cast<double>(totals.rounds));
}

std::string with_interval(double value, double error, std::string_view unit = "") {
    const double margin = errors_in_95_percent * error;
    const std::string figure = paint(Ink::bold, signed_text(value, 5));
    if (margin == 0) return fmt::format("{}{} (too few rounds for an interval)", figure, unit);
    return fmt::format("{} ± {:.5f}{} (95%: {} to {})", figure, margin, unit, signed_text(value - margin, 5),
                       signed_text(value + margin, 5));
}

void print_line(std::string_view label, const std::string& text) { say("  {:<14} {}", label, text); }

/// "(95%: 10 to 20)"
template <typename Text>
std::string interval_text(const Estimate& estimate, Text text) {
    return std::isinf(estimate.high) ? fmt::format("(95%: {} or more)", text(estimate.low))
                                     : fmt::format("(95%: {} to {})", text(estimate.low), text(estimate.high));
}

std::string rounds_text(double rounds) { return with_commas(std::llround(std::min(rounds, 1e18))); }

std::string risk_text(double risk) {
    return risk > 0 && risk < 1e-5 ? "under 0.001%" : fmt::format("{:.3g}%", 100 * risk);
}

void print_prospects(const Totals& totals, const BetRamp& bets, std::optional<std::int64_t> bankroll) {
    const auto n0 = n0_of(totals);
    if (totals.staked > 0 && has_too_few_bets(totals)) {
        if (n0 || bankroll)
            print_line("", fmt::format("SCORE, N0 and the risk of ruin need at least {} with a bet.",
                                       count_of(fewest_bets, "round")));
        return;
    }
    if (const auto score = score_of(totals)) {
        const auto text = [](double value) { return fmt::format("{:.1f}", value); };
        print_line("SCORE", fmt::format("{} {}", text(score->value), interval_text(*score, text)));
        print_line("N0", fmt::format("{} rounds {}", rounds_text(n0->value), interval_text(*n0, rounds_text)));
    }
    if (bankroll && totals.staked == 0) {
        print_line("risk of ruin", bets.ever_bets() ? "none in these rounds, in which the plan never bet"
                                                    : "none: the plan never bets");
    } else if (bankroll) {
        const Estimate risk = risk_of_ruin(totals, bets, static_cast<double>(*bankroll));
        print_line("risk of ruin", fmt::format("{} with {} {}", risk_text(risk.value), count_of(*bankroll, "chip"),
                                               interval_text(risk, risk_text)));
    }
    if (const auto needed = rounds_needed(totals); needed && (n0 || bankroll)) {
        const double round_number = std::pow(10, std::floor(std::log10(*needed)) - 1);
        print_line("", fmt::format("All this rests on the win. To know that to a tenth takes over {} rounds.",
                                   rounds_text(std::floor(*needed / round_number) * round_number)));
    }
}

/// The rare counts at either end are taken together.
void print_by_count(const Totals& totals, const Counting& counting) {
    const auto is_common = [&](const auto& entry) {
        return static_cast<double>(entry.second.rounds) >= rarest_count_listed * static_cast<double>(totals.rounds);
    };
    const auto lowest = std::ranges::find_if(totals.by_count, is_common);
    const auto highest = std::find_if(totals.by_count.rbegin(), totals.by_count.rend(), is_common);
    const int low = lowest == totals.by_count.end() ? 0 : lowest->first - 1;
    const int high = highest == totals.by_count.rend() ? 1 : highest->first + 1;
    std::map<int, Sums> rows;
    for (const auto& [count, sums] : totals.by_count) rows[std::clamp(count, low, high)] += sums;

    constexpr auto layout = "  {:>13} {:>8} {:>12} {:>14}";
    const char* const title = counting.true_count == TrueCount::running ? "running count" : "true count";
    say("\n{}", paint(Ink::bold, fmt::format(layout, title, "rounds", "average bet", "value a stake")));
    for (const auto& [count, sums] : rows) {
        const char* const further = count == low ? " or less" : count == high ? " or more" : "";
        say(layout, card_count_text(count) + further, share_text(sums.rounds, totals),
            fmt::format("{:.2f}", sums.average_bet()), sums.staked == 0 ? "sat out" : signed_text(sums.value(), 4));
    }
    say("");
}

void print_totals(const Totals& totals, const Setup& setup, const Strategy& strategy, const SimulateFlags& flags) {
    const auto share = [&](std::int64_t count) { return share_text(count, totals); };
    const auto box = strategy.own_box();
    say("{} of {}, played by {}{}, seed {}", count_of(totals.rounds, "round"), rules_text(setup.rules),
        strategy.counts() ? quote(*flags.strategy) : std::string(name(strategy.identity())),
        box ? fmt::format(" at box {} alone", *box) : "", quote(setup.seed));
    const std::string value = with_interval(totals.value(), totals.standard_error());
    if (totals.average_bet() == 1 && totals.sat_out == 0) {
        print_line("value a round", value);
    } else {
        print_line("win a round", with_interval(totals.per_round(), totals.per_round_error(), " chips"));
        print_line("average bet", fmt::format("{:.3f} chips", totals.average_bet()));
        if (totals.staked > 0) print_line("value a stake", value);
    }
    print_line("deviation", fmt::format("{:.3f} chips a round", totals.deviation()));
    print_line("results", fmt::format("{} won, {} lost, {} pushed{}", share(totals.wins), share(totals.losses),
                                      share(totals.pushes - totals.sat_out),
                                      totals.sat_out > 0 ? fmt::format(", {} sat out", share(totals.sat_out)) : ""));
    print_line("busts", fmt::format("{} player, {} {}", share(totals.player_busts), share(totals.dealer_busts),
                                    name(setup.rules.opponent)));
    print_prospects(totals, strategy.bets(), flags.bankroll);
    if (strategy.counts()) print_by_count(totals, *strategy.plan()->counting);
    say("{}",
        paint(Ink::faint, "`blackjack play` with the same rules, seed, strategy and rounds records this very game."));
}

}  // namespace

Status run_simulate(const SimulateFlags& flags) {
    const Setup setup = flags.chosen_setup();
    const Strategy strategy = chosen_strategy(flags, setup.rules);
    const std::int64_t rounds = flags.rounds.value_or(default_rounds);
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    const Totals totals = simulate({setup, rounds, flags.threads.value_or(cores)}, strategy, watch(rounds));
    if (flags.json) {
        say(totals_json(totals, setup, strategy.bets(), flags.bankroll));
    } else {
        print_totals(totals, setup, strategy, flags);
    }
    return Status::fine;
}

}  // namespace blackjack
