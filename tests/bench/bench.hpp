// Measures the built programs, each figure beside its baseline or its target. Nothing here passes or fails.
#pragma once

#include "tests/support/process.hpp"

namespace blackjack::test {

struct Cost {
    double seconds = 0;
    double cpu_seconds = 0;
    double megabytes = 0;
};

double seconds_taken(const std::function<void()>& work);

/// Throws unless the command ends with this status. Its output is thrown away unless it says where it goes.
Cost measure(const Sandbox& sandbox, const std::string& command, int status = 0);
/// The quickest of several runs, which is the one that other work on the machine disturbed least.
Cost best_of(int runs, const Sandbox& sandbox, const std::string& command);

void report(const std::string& job, const std::string& figure, const std::string& target = "");

/// Classic rounds under a basic chart, written the obvious way with no events. Gives rounds per CPU-second.
double plain_simulator_rate();

/// `baseline` is a program that prints its own rounds per CPU-second first; if empty, the plain simulator is used.
void bench_simulation(const Sandbox& sandbox, const std::string& baseline);
void bench_analysis(const Sandbox& sandbox);
void bench_syncing(const Sandbox& sandbox);
void bench_scale(const Sandbox& sandbox);
void bench_many_games(const Sandbox& sandbox);
void bench_stats(const Sandbox& sandbox);
void bench_fair_games(const Sandbox& sandbox);
void bench_fairness();
void bench_server(const Sandbox& sandbox);
void bench_pages(const Sandbox& sandbox);
void bench_against_sqlite(const Sandbox& sandbox);
void bench_inspector(const Sandbox& sandbox);

/// Games of `casino` by the best chart; if `alike`, they have one seed and one start.
void record_games(const std::filesystem::path& file, int games, int rounds, bool alike);
/// Records a million rounds in `million.db`, unless that has been done.
void need_million_rounds(const Sandbox& sandbox);

}  // namespace blackjack::test
