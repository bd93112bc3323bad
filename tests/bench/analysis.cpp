#include <cmath>

#include <blackjack/json.hpp>
#include <fmt/format.h>

#include "tests/bench/bench.hpp"

namespace blackjack::test {

void bench_analysis(const Sandbox& sandbox) {
    report("`odds --rules casino`",
           fmt::format("{:.2f} s", best_of(3, sandbox, "blackjack odds --rules casino").seconds), "0.5 s");

    for (const auto& [rules, target] : {std::pair("classic", "3,000"), {"casino", "11,400"}}) {
        measure(
            sandbox,
            fmt::format("blackjack play --db review.db --rules {} --seed 1 --strategy basic --rounds 72000", rules));
        const double seconds = best_of(3, sandbox, "blackjack review --db review.db --json > review.json").seconds;
        const double decisions = std::stod(json_member(sandbox.read("review.json"), "decisions").value());
        report(fmt::format("`review`, {}", rules),
               with_commas(std::llround(decisions / seconds)) + " decisions a second", target);
    }

    const auto seconds_of = [&](const std::string& command) {
        return fmt::format("{:.1f} s", best_of(3, sandbox, command).seconds);
    };
    report("`plan`", seconds_of("blackjack plan --bankroll 1000 --seed 1 2> figures"), "20 s");
    report("the built-in `hi-lo`, before its first round",
           seconds_of("blackjack simulate --rules casino --strategy hi-lo --rounds 1"));
}

}  // namespace blackjack::test
