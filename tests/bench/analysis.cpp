#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "store/format/event_parser.hpp"
#include "tests/bench/bench.hpp"

namespace blackjack::test {
namespace {

void bench_simulation(const Sandbox& sandbox, const std::string& baseline) {
    constexpr double rounds = 150e6;
    const auto simulate = [&](const char* options) {
        return measure(sandbox, fmt::format("blackjack simulate --seed 1 --rounds {:.0f} {}", rounds, options));
    };
    double plain = 0;
    double classic = 0;
    double casino = 0;
    double one_thread = 0;
    double two_threads = 0;
    // Taken in turn, so that a busy spell on the machine falls on all alike.
    for (int run = 0; run < 3; ++run) {
        plain = std::max(plain,
                         baseline.empty() ? plain_simulator_rate() : std::stod(sandbox.output("'" + baseline + "'")));
        const Cost alone = simulate("--threads 1");
        classic = std::max(classic, rounds / alone.cpu_seconds);
        one_thread = std::max(one_thread, rounds / alone.seconds);
        two_threads = std::max(two_threads, rounds / simulate("--threads 2").seconds);
        casino = std::max(casino, rounds / simulate("--threads 1 --rules casino").cpu_seconds);
    }
    report("baseline simulator", fmt::format("{:.1f} million rounds a CPU-second", plain / 1e6));
    report("`simulate`, classic, one thread",
           fmt::format("{:.1f} million, {:.2f} times the baseline", classic / 1e6, classic / plain), "1.2 times");
    report("`simulate`, casino, one thread",
           fmt::format("{:.1f} million, {:.2f} times the baseline", casino / 1e6, casino / plain), "0.6 times");
    report("`simulate`, two threads", fmt::format("{:.2f} times one", two_threads / one_thread), "1.8 times");
}

double bot_decisions_per_second(const Sandbox& sandbox) {
    constexpr int decisions = 20'000;
    Process game("exec blackjack play --json --db bot.db", sandbox.path());
    return decisions / seconds_taken([&] {
               for (int decision = 0; decision < decisions; ++decision) {
                   game.read_until(R"("kind":"prompt")");
                   const auto total = json_member(R"({"_":0)" + game.read_until("\n"), "total");
                   game.send(std::stoi(total.value()) < 17 ? "hit\n" : "stand\n");
               }
           });
}

}  // namespace

void bench_analysis(const Sandbox& sandbox, const std::string& baseline) {
    bench_simulation(sandbox, baseline);
    report("`odds --rules casino`",
           fmt::format("{:.2f} s", best_of(3, sandbox, "blackjack odds --rules casino").seconds), "0.5 s");

    measure(sandbox, "blackjack play --db review.db --seed 1 --strategy basic --rounds 10000");
    const double seconds = best_of(3, sandbox, "blackjack review --db review.db --json > review.json").seconds;
    const double decisions = std::stod(json_member(sandbox.read("review.json"), "decisions").value());
    report("`review`, classic", with_commas(std::llround(decisions / seconds)) + " decisions a second", "3,000");
    report("a bot over a pipe", with_commas(std::llround(bot_decisions_per_second(sandbox))) + " decisions a second",
           "3,000");
}

}  // namespace blackjack::test
