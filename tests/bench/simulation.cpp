#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tests/bench/bench.hpp"

namespace blackjack::test {
namespace {

struct Simulated {
    const char* title;
    const char* options;
    double rounds;
    const char* target;
    double best_rate = 0;
};

}  // namespace

void bench_simulation(const Sandbox& sandbox, const std::string& baseline) {
    const auto simulate = [&](const Simulated& table, int threads) {
        return measure(sandbox, fmt::format("blackjack simulate --seed 1 --rounds {:.0f} --threads {} {}", table.rounds,
                                            threads, table.options));
    };
    auto tables = std::to_array<Simulated>({
        {"`classic`", "", 400e6, "2.5 times"},
        {"`casino`", "--rules casino", 300e6, "1.4 times"},
        {"`duel`", "--rules duel", 300e6, "1.0 times"},
        {"`casino` with `hi-lo`", "--rules casino --strategy hi-lo", 400e6, "1.3 times"},
        {"`casino` with five boxes", "--rules casino --set boxes=5", 100e6, "0.4 times"},
    });
    double plain = 0;
    double one_thread = 0;
    double two_threads = 0;
    // Taken in turn, so that a busy spell on the machine falls on all alike.
    for (int run = 0; run < 3; ++run) {
        plain = std::max(plain,
                         baseline.empty() ? plain_simulator_rate() : std::stod(sandbox.output("'" + baseline + "'")));
        for (Simulated& table : tables) {
            const Cost alone = simulate(table, 1);
            table.best_rate = std::max(table.best_rate, table.rounds / alone.cpu_seconds);
            if (&table == &tables.front()) one_thread = std::max(one_thread, table.rounds / alone.seconds);
        }
        two_threads = std::max(two_threads, tables.front().rounds / simulate(tables.front(), 2).seconds);
    }
    report("baseline simulator", fmt::format("{:.1f} million rounds a CPU-second", plain / 1e6));
    for (const Simulated& table : tables)
        report(fmt::format("`simulate` {}, one thread", table.title),
               fmt::format("{:.1f} million, {:.2f} times the baseline", table.best_rate / 1e6, table.best_rate / plain),
               table.target);
    report("`simulate`, two threads", fmt::format("{:.2f} times one", two_threads / one_thread), "1.8 times");

    for (const Simulated& table :
         {Simulated{"`casino` with `perfect`", "--rules casino --strategy perfect", 50e3, "15 thousand"},
          Simulated{"`duel` with a plan", "--rules duel --strategy duel.toml", 2e6, ""}}) {
        sandbox.write("duel.toml", "count = 'hi-lo'");
        report(fmt::format("`simulate` {}, one thread", table.title),
               fmt::format("{:.0f} thousand", table.rounds / simulate(table, 1).cpu_seconds / 1e3), table.target);
    }
}

}  // namespace blackjack::test
