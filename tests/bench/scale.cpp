#include <blackjack/games.hpp>
#include <fmt/format.h>

#include "tests/bench/bench.hpp"

namespace blackjack::test {

void bench_scale(const Sandbox& sandbox) {
    for (const char* job : {"play --db {0}.db --seed 1 --strategy basic --rounds {1}", "verify --db {0}.db",
                            "export --db {0}.db > {0}.jsonl", "import {0}.jsonl --db {0}-copy.db"}) {
        const Cost small = measure(sandbox, "blackjack " + fmt::format(fmt::runtime(job), "tenth", 100'000));
        const Cost large = measure(sandbox, "blackjack " + fmt::format(fmt::runtime(job), "million", 1'000'000));
        report(fmt::format("`{}`, 100,000 and 1,000,000 rounds", std::string(job, std::string_view(job).find(' '))),
               fmt::format("{:.1f} s and {:.1f} s; {:.0f} MB and {:.0f} MB", small.seconds, large.seconds,
                           small.megabytes, large.megabytes),
               "64 MB, flat");
    }
    sandbox.output("rm tenth* million.jsonl million-copy.db");

    const auto events = static_cast<double>(GameFile::open(sandbox / "million.db").events_in(GameId{1}));
    report("size on disk",
           fmt::format("{:.1f} bytes an event",
                       static_cast<double>(std::filesystem::file_size(sandbox / "million.db")) / events),
           "56");
    const auto in_a_million = [&](int runs, const char* command) {
        return best_of(runs, sandbox, fmt::format("blackjack {} --db million.db", command)).seconds;
    };
    report("`find` in a million rounds",
           fmt::format("{:.1f} s", in_a_million(3, "find outcome:lose total:16 up:T action:hit")), "5 s");
    report("show one round of a million", fmt::format("{:.0f} ms", 1000 * in_a_million(5, "replay --round 654321")),
           "20 ms");
    const double reporting = in_a_million(5, "report --round 654321 > round.html");
    report("a report of one round of a million",
           fmt::format("{:.0f} ms; {} KB", 1000 * reporting, std::filesystem::file_size(sandbox / "round.html") / 1000),
           "200 KB");
    report("resume a million and play a round",
           fmt::format("{:.0f} ms", 1000 * in_a_million(5, "play --resume --strategy dealer")), "20 ms");
}

}  // namespace blackjack::test
