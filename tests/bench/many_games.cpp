// A file as an operator has it: a short game for each visit.
#include <blackjack/strategy.hpp>
#include <fmt/format.h>

#include "tests/bench/bench.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

constexpr int rounds_in_a_visit = 10;

void bench_file_of(const Sandbox& sandbox, int games, int runs) {
    sandbox.output("rm -f many.db one.db");
    record_games(sandbox / "many.db", games, rounds_in_a_visit, false);
    record_games(sandbox / "one.db", 1, games * rounds_in_a_visit, false);
    const std::string size = count_of(games, "game");

    for (const std::string job : {"find outcome:lose total:16 --db", "regress", "verify"}) {
        Cost many{.seconds = 1e9};
        Cost one{.seconds = 1e9};
        for (int run = 0; run < runs; ++run) {
            many = std::ranges::min(many, measure(sandbox, "blackjack " + job + " many.db"), {}, &Cost::seconds);
            one = std::ranges::min(one, measure(sandbox, "blackjack " + job + " one.db"), {}, &Cost::seconds);
        }
        report(fmt::format("`{}`, {} of {} rounds", job.substr(0, job.find(' ')), size, rounds_in_a_visit),
               fmt::format("{:.1f} s, {:.2f} times the same rounds in one game; {:.0f} MB", many.seconds,
                           many.seconds / one.seconds, many.megabytes),
               "2 times");
    }
    const Cost listing = measure(sandbox, "blackjack games --json --db many.db");
    report("`games --json`, " + size, fmt::format("{:.1f} s; {:.0f} MB", listing.seconds, listing.megabytes));
}

void bench_faults(const Sandbox& sandbox) {
    sandbox.output(
        R"(sqlite3 many.db '.dbconfig enable_trigger off' 'UPDATE events SET net = 1 WHERE round = 2 AND net IS NOT NULL')");
    const double as_text = measure(sandbox, "blackjack verify many.db", 1).seconds;
    const double as_json = measure(sandbox, "blackjack verify many.db --json", 1).seconds;
    report("`verify` with faults in each of 10,000 games",
           fmt::format("{:.1f} s as text, {:.1f} s as JSON", as_text, as_json), "in proportion");

    sandbox.output("{ echo player,dealer,outcome; head -n 1000000 <(yes 'T 9,T 6,win'); } > bad.csv");
    report("`check --json`, a million bad rows",
           fmt::format("{:.0f} MB", measure(sandbox, "blackjack check --json bad.csv", 1).megabytes), "64 MB");

    record_games(sandbox / "alike.db", 10'000, rounds_in_a_visit, true);
    sandbox.output("blackjack export --db alike.db > alike.jsonl");
    const Cost import = measure(sandbox, "blackjack import alike.jsonl --db alike.db");
    report("`import` against 10,000 games that start alike",
           fmt::format("{:.1f} s; {:.0f} MB", import.seconds, import.megabytes), "64 MB");
}

}  // namespace

void record_games(const std::filesystem::path& file, int games, int rounds, bool alike) {
    const Database database = Database::open_to_write(file, Durability::normal);
    const Chart chart = best_chart(preset("casino"));
    std::int64_t seconds = 1'700'000'000;
    const auto later = [&] { return Timestamp(std::chrono::seconds(seconds += 20)); };
    for (int game = 0; game < games; ++game) {
        Recorder recorder = Recorder::start(
            database, {{alike ? "alike" : std::to_string(game), preset("casino")}, alike ? Timestamp{} : later()});
        for (int round = 1; round <= rounds; ++round) {
            recorder.stage(StartRound{.at = later()});
            while (recorder.state().table.open) recorder.stage(chart.choose(player_view(recorder.state())));
            if (round % 1000 == 0) recorder.commit();
        }
        recorder.commit();
    }
}

void bench_many_games(const Sandbox& sandbox) {
    bench_file_of(sandbox, 10'000, 3);
    bench_faults(sandbox);
    bench_file_of(sandbox, 100'000, 1);
    sandbox.output("rm many.db one.db alike.* bad.csv");
}

}  // namespace blackjack::test
