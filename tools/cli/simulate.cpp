#include "cli/prompter.hpp"
#include "cli/prospects.hpp"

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

void print_line(std::string_view label, const std::string& text) { say("{}", figure_line(label, text)); }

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
    say("\n{}", paint(Ink::bold, fmt::format(layout, title, "rounds", "average bet", "win per chip")));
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
        print_line("win a round", with_interval(totals.value(), totals.standard_error(), " chips"));
    } else {
        print_line("win a round", with_interval(totals.per_round(), totals.per_round_error(), " chips"));
        print_line("average bet", fmt::format("{:.3f} chips", totals.average_bet()));
        if (totals.staked > 0) print_line("win per chip", value);
    }
    print_line("deviation", fmt::format("{:.3f} chips a round", totals.deviation()));
    print_line("results", fmt::format("{} won, {} lost, {} pushed{}", share(totals.wins), share(totals.losses),
                                      share(totals.pushes - totals.sat_out),
                                      totals.sat_out > 0 ? fmt::format(", {} sat out", share(totals.sat_out)) : ""));
    print_line("busts", fmt::format("{} player, {} {}", share(totals.player_busts), share(totals.dealer_busts),
                                    name(setup.rules.opponent)));
    say_lines(prospect_lines(totals, strategy.bets(), flags));
    if (strategy.counts()) print_by_count(totals, *strategy.plan()->counting);
    say("{}",
        paint(Ink::faint, "`blackjack play` with the same rules, seed, strategy and rounds records this very game."));
}

}  // namespace

Status run_simulate(const SimulateFlags& flags) {
    flags.require_bankroll_for_trip();
    const Setup setup = flags.chosen_setup();
    const Strategy strategy = chosen_strategy(flags, setup.rules);
    const std::int64_t rounds = flags.rounds.value_or(default_rounds);
    const Totals totals = simulate({setup, rounds, flags.chosen_threads()}, strategy, watch(rounds));
    if (flags.json) {
        say(totals_json(totals, setup.seed, strategy.bets(), flags.funds()));
    } else {
        print_totals(totals, setup, strategy, flags);
    }
    return Status::fine;
}

}  // namespace blackjack
