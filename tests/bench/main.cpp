#include <algorithm>
#include <chrono>
#include <cstdio>
#include <set>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/bench/bench.hpp"

namespace blackjack::test {

double seconds_taken(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Cost measure(const Sandbox& sandbox, const std::string& command, int status) {
    Exit exit;
    const double seconds =
        seconds_taken([&] { exit = Process("exec >/dev/null 2>errors; exec " + command, sandbox.path()).wait(); });
    if (exit.status != status) throw std::runtime_error(command + " failed: " + sandbox.read("errors"));
    return {seconds, exit.cpu_seconds, exit.peak_megabytes};
}

Cost best_of(int runs, const Sandbox& sandbox, const std::string& command) {
    Cost best = measure(sandbox, command);
    for (int run = 1; run < runs; ++run) best = std::ranges::min(best, measure(sandbox, command), {}, &Cost::seconds);
    return best;
}

void report(const std::string& job, const std::string& figure, const std::string& target) {
    fmt::print("| {} | {} | {} |\n", job, figure, target);
    static_cast<void>(std::fflush(stdout));
}

void bench_pages(const Sandbox& sandbox) {
    for (const char* browser : {"chromium", "firefox"})
        fmt::print("{}", sandbox.output(fmt::format(
                             R"(BLACKJACK_BUILD={}/.. BLACKJACK_BROWSER={} node "$ROOT/tests/web/bench.mjs")",
                             BLACKJACK_PROGRAM_DIR, browser)));
}

void bench_python(const Sandbox& sandbox) {
    fmt::print("{}",
               sandbox.output(fmt::format(R"({}/../python-env/bin/python "$ROOT/tests/bench/python.py" blackjack)",
                                          BLACKJACK_PROGRAM_DIR)));
}

void need_million_rounds(const Sandbox& sandbox) {
    if (!std::filesystem::exists(sandbox / "million.db"))
        measure(sandbox, "blackjack play --db million.db --seed 1 --strategy basic --rounds 1000000");
}

}  // namespace blackjack::test

int main(int count, char** arguments) try {
    using namespace blackjack::test;
    const std::set<std::string> all{"simulation", "analysis", "scale", "games",  "stats", "house", "fairness",
                                    "inspector",  "sqlite",   "sync",  "server", "pages", "python"};
    std::set<std::string> chosen;
    std::string baseline;
    for (int index = 1; index < count; ++index) {
        if (arguments[index] == std::string("--baseline") && index + 1 < count) {
            baseline = std::filesystem::absolute(arguments[++index]);
        } else if (all.contains(arguments[index])) {
            chosen.insert(arguments[index]);
        } else {
            throw std::runtime_error(
                fmt::format("usage: blackjack-bench [{}] [--baseline PROGRAM]", fmt::join(all, "] [")));
        }
    }
    if (chosen.empty()) chosen = all;

    const Sandbox sandbox;
    fmt::print("| job | measured | target |\n|---|---|---|\n");
    if (chosen.contains("simulation")) bench_simulation(sandbox, baseline);
    if (chosen.contains("analysis")) bench_analysis(sandbox);
    if (chosen.contains("sync")) bench_syncing(sandbox);
    if (chosen.contains("scale")) bench_scale(sandbox);
    if (chosen.contains("games")) bench_many_games(sandbox);
    if (chosen.contains("stats")) bench_stats(sandbox);
    if (chosen.contains("inspector")) bench_inspector(sandbox);
    if (chosen.contains("pages")) bench_pages(sandbox);
    if (chosen.contains("python")) bench_python(sandbox);
    // Last, because these make this process large, and a child's peak memory starts at its parent's.
    if (chosen.contains("house")) bench_fair_games(sandbox);
    if (chosen.contains("server")) bench_server(sandbox);
    if (chosen.contains("fairness")) bench_fairness();
    if (chosen.contains("sqlite")) bench_against_sqlite(sandbox);
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
