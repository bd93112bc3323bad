#include <cmath>

#include <blackjack/json.hpp>
#include <fmt/format.h>

#include "tests/bench/bench.hpp"

namespace blackjack::test {

void bench_analysis(const Sandbox& sandbox) {
    report("`odds --rules casino`",
           fmt::format("{:.2f} s", best_of(3, sandbox, "blackjack odds --rules casino").seconds), "0.5 s");

    measure(sandbox, "blackjack play --db review.db --seed 1 --strategy basic --rounds 10000");
    const double seconds = best_of(3, sandbox, "blackjack review --db review.db --json > review.json").seconds;
    const double decisions = std::stod(json_member(sandbox.read("review.json"), "decisions").value());
    report("`review`, classic", with_commas(std::llround(decisions / seconds)) + " decisions a second", "3,000");
}

}  // namespace blackjack::test
