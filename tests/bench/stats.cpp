// How quick `stats` is, how seldom it accuses the honest, and how surely it finds a cheat.
#include <fmt/format.h>

#include "tests/bench/bench.hpp"
#include "tests/support/games.hpp"
#include "tests/support/players.hpp"

namespace blackjack::test {
namespace {

struct FileKind {
    const char* player;
    const char* rules;
    int games;
    int rounds;
    int files;
};

constexpr auto honest_kinds = std::to_array<FileKind>({
    {"basic", "classic", 1, 10, 4000},
    {"basic", "casino", 10, 8, 2000},
    {"basic", "duel", 1, 100, 1000},
    {"dealer", "classic", 1, 500, 200},
    {"random", "casino", 3, 30, 1000},
    {"random", "casino decks=1 penetration=95", 1, 100, 1000},
    {"splitter", "casino", 1, 2000, 20},
    {"counter", "casino decks=1", 1, 200, 500},
    {"counter", "casino decks=2", 1, 50'000, 2},
    {"random", "casino boxes=5", 1, 50, 300},
    {"basic", "european boxes=3 charlie=5", 5, 20, 300},
    {"doubler", "casino", 1, 100, 10'000},
    {"doubler", "casino", 200, 100, 200},
    {"basic", "casino", 10'000, 5, 2},
});

constexpr auto cheating_kinds = std::to_array<FileKind>({
    {"hole card", "classic", 1, 500, 50},
    {"hole card", "casino", 1, 500, 50},
    {"hole card", "casino", 62, 8, 50},
    {"hole card, one time in four", "casino", 1, 500, 50},
    {"next card", "classic", 1, 500, 50},
    {"next card", "duel", 1, 500, 50},
    {"next card", "casino", 62, 8, 50},
    {"next card, one time in four", "casino", 1, 500, 50},
    {"worst of four seeds", "classic", 150, 8, 50},
    {"worst of four seeds", "casino", 150, 8, 50},
    {"worst of two seeds", "casino", 150, 8, 50},
});

GamePlan plan_for(const FileKind& kind, const std::string& seed, std::mt19937_64& random) {
    const Rules rules = rules_of(kind.rules);
    const std::string_view player = kind.player;
    const double share = player.ends_with("four") ? 0.25 : 1;
    if (player.starts_with("hole")) return {{seed, rules}, kind.rounds, hole_card_cheat(rules, share, random)};
    if (player.starts_with("next")) return {{seed, rules}, kind.rounds, next_card_cheat(rules, share, random)};
    const GamePlan honest{{seed, rules}, kind.rounds, honest_player(player, rules, random)};
    return player.starts_with("worst") ? worst_of(player.ends_with("four seeds") ? 4 : 2, honest) : honest;
}

/// Every second file, from `first`.
std::vector<Conclusion> conclusions_on(const FileKind& kind, int first) {
    std::mt19937_64 random(test_seed() * 2 + static_cast<std::uint64_t>(first));
    Examiner examiner(rules_of(kind.rules), Yardstick::perfect());
    std::vector<Conclusion> conclusions;
    for (int file = first; file < kind.files; file += 2) {
        Inquiry inquiry(kind.games);
        for (int game = 1; game <= kind.games; ++game) {
            const std::string seed = fmt::format("{} {} {} {}", kind.player, kind.rules, kind.games, random());
            inquiry.add_game(game, evidence_of(plan_for(kind, seed, random), examiner), true);
        }
        conclusions.push_back(inquiry.conclusion());
    }
    return conclusions;
}

void simulate(const FileKind& kind, const char* target) {
    auto other_half = std::async(std::launch::async, conclusions_on, kind, 1);
    std::vector<Conclusion> conclusions = conclusions_on(kind, 0);
    std::ranges::move(other_half.get(), std::back_inserter(conclusions));

    Figures all;
    std::vector<double> chances;
    for (const Conclusion& conclusion : conclusions) {
        all += conclusion.figures;
        chances.push_back(std::ranges::min(conclusion.tests, {}, &TestResult::p).p);
    }
    std::ranges::sort(chances);
    const auto below = [&](double p) { return std::ranges::lower_bound(chances, p) - chances.begin(); };
    report(fmt::format("{}, `{}`, {} of {}", kind.player, kind.rules, count_of(kind.games, "game"),
                       count_of(kind.rounds, "round")),
           fmt::format("{} of {} flagged, {} with p under 0.1; median p {:.0e}; luck of all {:+.1f}",
                       below(false_alarm_rate), count_of(kind.files, "file"), below(0.1), chances[chances.size() / 2],
                       all.luck.in_deviations().value_or(0)),
           target);
}

}  // namespace

void bench_stats(const Sandbox& sandbox) {
    for (const std::string rules : {"classic", "casino", "duel"}) {
        sandbox.output(
            "rm -f stats.db; blackjack play --db stats.db --seed 1 --strategy basic --rounds 100000 --rules " + rules);
        const Cost cost = measure(sandbox, "blackjack stats stats.db");
        report(fmt::format("`stats`, 100,000 rounds of `{}`", rules),
               fmt::format("{:.0f} s on {:.1f} cores; {:.0f} MB", cost.seconds, cost.cpu_seconds / cost.seconds,
                           cost.megabytes),
               "60 s");
    }
}

void bench_fairness() {
    for (const FileKind& kind : honest_kinds) simulate(kind, "under 1 in 1,000");
    for (const FileKind& kind : cheating_kinds) simulate(kind, "");
}

}  // namespace blackjack::test
