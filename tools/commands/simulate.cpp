#include <thread>

#include "engine/analysis/simulation/simulation.hpp"
#include "engine/rules/keys.hpp"
#include "engine/text/text.hpp"
#include "store/exchange/charts/chart_file.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/analysis_reports.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"

namespace blackjack {
namespace {

constexpr std::int64_t default_rounds = 1'000'000;
constexpr double errors_in_95_percent = 1.96;

Totals run_with_progress(const Setup& setup, const Strategy& strategy, const Options& options) {
    const std::int64_t rounds = options.rounds.value_or(default_rounds);
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    Progress progress(rounds);
    return simulate({setup, rounds, options.threads.value_or(cores), [&](std::int64_t done) { progress.show(done); }},
                    strategy);
}

void print_totals(const Totals& totals, const Setup& setup, const Strategy& strategy) {
    const auto share = [&](std::int64_t count) {
        return fmt::format("{:.2f}%", 100.0 * static_cast<double>(count) / static_cast<double>(totals.rounds));
    };
    const double margin = errors_in_95_percent * totals.standard_error();
    const auto box = strategy.own_box();
    say("{} of {}, played by {}{}, seed {}", count_of(totals.rounds, "round"), rules_text(setup.rules),
        name(strategy.identity()), box ? fmt::format(" at box {} alone", *box) : "", quote(setup.seed));
    const std::string interval =
        fmt::format(" ± {:.5f} (95%: {:+.5f} to {:+.5f})", margin, totals.value() - margin, totals.value() + margin);
    say("  value a {}  {}{}", setup.rules.boxes > 1 && !box ? "stake" : "round",
        paint(Ink::bold, fmt::format("{:+.5f}", totals.value())),
        margin > 0 ? interval : " (too few rounds for an interval)");
    say("  results        {} won, {} lost, {} pushed", share(totals.wins), share(totals.losses), share(totals.pushes));
    say("  busts          {} player, {} {}", share(totals.player_busts), share(totals.dealer_busts),
        name(setup.rules.opponent));
    say("{}",
        paint(Ink::faint, "`blackjack play` with the same rules, seed, strategy and rounds records this very game."));
}

}  // namespace

Status run_simulate(const Options& options) {
    const Setup setup = options.chosen_setup();
    Strategy strategy = choose_strategy(options.strategy.value_or("basic"), setup.rules);
    if (const auto box = options.chosen_box(setup.rules)) strategy.keep_to_box(*box, setup.rules);
    const Totals totals = run_with_progress(setup, strategy, options);
    if (options.json) {
        say("{}", simulation_json(totals, setup));
    } else {
        print_totals(totals, setup, strategy);
    }
    return Status::fine;
}

}  // namespace blackjack
