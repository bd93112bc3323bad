// What it costs to have every commit on the disk before it is shown.
#include <cmath>

#include <blackjack/json.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include "store/system/files.hpp"
#include "tests/bench/bench.hpp"

namespace blackjack::test {
namespace {

std::string rate_text(int count, double seconds) { return with_commas(std::llround(count / seconds)); }

std::string bot_decisions_a_second(const Sandbox& sandbox, const std::string& options) {
    constexpr int decisions = 10'000;
    Process game("rm -f bot.db*; exec blackjack play --json --db bot.db " + options, sandbox.path());
    return rate_text(decisions, seconds_taken([&] {
                         for (int decision = 0; decision < decisions; ++decision) {
                             game.read_until(R"("kind":"prompt")");
                             const auto total = json_member(R"({"_":0)" + game.read_until("\n"), "total");
                             game.send(std::stoi(total.value()) < 17 ? "hit\n" : "stand\n");
                         }
                     }));
}

std::string bare_syncs_a_second(const Sandbox& sandbox) {
    constexpr int syncs = 2000;
    const std::string page(4096, 'x');
    const File file = open_file(sandbox / "pages", "wb");
    return rate_text(
        syncs, seconds_taken([&] {
            for (int sync = 0; sync < syncs; ++sync) {
                if (pwrite(fileno(file.get()), page.data(), page.size(), 0) < 0 || fdatasync(fileno(file.get())) != 0)
                    throw Error("cannot sync: " + system_reason());
            }
        }));
}

}  // namespace

void bench_syncing(const Sandbox& sandbox) {
    report("the disk alone: write a page and sync it", bare_syncs_a_second(sandbox) + " a second");
    report("a bot over a pipe; with `--no-sync`",
           fmt::format("{}; {} decisions a second", bot_decisions_a_second(sandbox, ""),
                       bot_decisions_a_second(sandbox, "--no-sync")));
    const std::string play = "blackjack play --db sync.db --seed 1 --strategy basic --rounds 200000";
    report("a strategy, 200,000 rounds; with `--no-sync`",
           fmt::format("{:.2f} s; {:.2f} s", best_of(3, sandbox, play).seconds,
                       best_of(3, sandbox, play + " --no-sync").seconds));
    report("`backup` of those 1,200,000 rounds; `verify` alone",
           fmt::format("{:.1f} s; {:.1f} s", measure(sandbox, "blackjack backup --db sync.db sync-copy.db").seconds,
                       measure(sandbox, "blackjack verify --db sync.db").seconds));
    sandbox.output("rm bot.db* sync*.db pages");
}

}  // namespace blackjack::test
