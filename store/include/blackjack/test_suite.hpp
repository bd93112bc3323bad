// A folder of logs as a suite of regression tests.
#pragma once

#include <blackjack/search.hpp>

namespace blackjack {

/// The logs and databases in a folder and below it, in order; or else that one file.
std::vector<std::filesystem::path> records_under(const std::filesystem::path& path, const Watch& watch = {});

/// Throws Error with the system's reason.
void make_folder(const std::filesystem::path& folder);

/// Writes `STEM.jsonl`. A test that is there already may have been edited, so it stays, and a different one takes the
/// next free name.
std::filesystem::path save_test(const std::filesystem::path& folder, std::string_view stem, const std::string& log);

struct AddedTest {
    std::filesystem::path file;
    GameId game{};
    RoundNumber round = 0;
    std::vector<std::string> covers{};  ///< What no earlier test does, in words. It is named after the first.
};

/// What a suite has for one set of rules.
struct Coverage {
    Rules rules;
    std::int64_t rounds = 0;  ///< Those that were chosen from.
    std::vector<AddedTest> added{};
    std::vector<std::string> covered{};
    std::vector<std::string> uncovered{};  ///< The rules allow it, but no test or round has it.
};

struct SuiteOptions {
    std::optional<RoundQuery> query{};
    Yardstick yardstick{};  ///< For a query about mistakes.
    std::function<void(const SharedDamage&)> on_damage = [](const SharedDamage& /*damage*/) {};
};

/// Adds excerpts of a few sound rounds, so that the folder has every rule and kind of position that these games met.
/// It gives one result for each set of rules, and none if no finished round matches.
std::vector<Coverage> add_tests(const std::filesystem::path& folder, const GameFile& file,
                                std::span<const GameId> games, const SuiteOptions& options, const Watch& watch = {});

}  // namespace blackjack
