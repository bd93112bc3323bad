#include <algorithm>

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "tests/bench/bench.hpp"

namespace blackjack::test {
namespace {

struct Job {
    const char* title;
    const char* arguments;
    const char* target;
};

constexpr auto jobs = std::to_array<Job>({
    {"`regress` a log", "regress game.jsonl", "3 times"},
    {"`verify` a log", "verify game.jsonl", "3 times"},
    {"`import`", "import game.jsonl --db new.db", "2.5 times"},
    {"`verify` a database", "verify --db game.db", "1.5 times"},
    {"record a strategy's game", "play --db new.db --seed 1 --strategy basic --rounds 200000", "1.3 times"},
    {"`odds --rules duel`", "odds --rules duel", "4 times"},
    {"`chart --rules duel`", "chart --rules duel", "4 times"},
    {"that `odds` with eight decks and `stand_on=21`", "odds --rules duel --set decks=8 --set stand_on=21", "4 times"},
    {"that `chart` with the same", "chart --rules duel --set decks=8 --set stand_on=21", "4 times"},
});

}  // namespace

void bench_against_release_1(const Sandbox& sandbox) {
    const std::string release = shell_word(trim(sandbox.output(
        R"("$ROOT/tests/scripts/build-release.sh" fa45807 ")" BLACKJACK_PROGRAM_DIR R"(/../release-1")")));
    measure(sandbox, "blackjack play --db game.db --seed 1 --strategy basic --rounds 200000");
    measure(sandbox, "blackjack export --db game.db > game.jsonl");
    for (const Job& job : jobs) {
        const auto run = [&](const std::string& program) {
            sandbox.output("rm -f new.db");
            return measure(sandbox, program + " " + job.arguments);
        };
        Cost then = run(release);
        Cost now = run("blackjack");
        for (int turn = 1; turn < 3; ++turn) {
            then = std::ranges::min(then, run(release), {}, &Cost::seconds);
            now = std::ranges::min(now, run("blackjack"), {}, &Cost::seconds);
        }
        report(job.title,
               fmt::format("{:.2f} s and {:.0f} MB; {:.2f} times as fast as release 1", now.seconds, now.megabytes,
                           then.seconds / now.seconds),
               job.target);
    }
    sandbox.output("rm -f game.db game.jsonl new.db");
}

}  // namespace blackjack::test
