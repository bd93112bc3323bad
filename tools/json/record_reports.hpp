// The `--json` reports about recorded games, each as one line. docs/json.md lists their keys.
#pragma once

#include <optional>
#include <string>

#include <blackjack/regression.hpp>
#include "store/audit/rerecord.hpp"
#include "store/rounds/game.hpp"
#include <blackjack/transfer.hpp>
#include <blackjack/search.hpp>
#include "tools/json/long_list.hpp"

namespace blackjack {

/// A game as `games` finds it.
struct ListedGame {
    Game game;
    std::optional<Checkpoint> standing{};  ///< Empty if there is damage.
    std::string damage{};
};

/// A log, or one game of a database, and how it fared in `regress`.
struct RegressionTest {
    std::filesystem::path file;
    std::optional<GameId> game{};
    std::optional<Regression> found{};
    std::optional<Rerecording> update{};

    /// In the log, of what was found.
    std::int64_t line() const;
};

std::string game_json(const ListedGame& listed, Secrets secrets);
void print_games_json(LongList& games);

std::string match_json(GameId game, const CheckedRound& checked, const Moment& moment);
void print_verify_json(const Report& report);
std::string import_json(const Imported& imported);
std::string failed_import_json(const Report& report);

std::string regression_json(const RegressionTest& test, Sight sight);
void print_regress_json(bool ok, LongList& tests);
std::string diff_json(const std::optional<Parting>& parting, Sight sight);

}  // namespace blackjack
