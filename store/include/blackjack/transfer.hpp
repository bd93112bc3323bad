#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <variant>

#include "blackjack/verify.hpp"

namespace blackjack {

struct Imported {
    GameId game{};
    bool is_new = false;
    bool was_sealed = true;
    Seq events_added = 0;
    RoundNumber rounds_added = 0;
    Receipt receipt{};                ///< The log's last.
    std::string damaged_twin{};       ///< Why a stored game that starts alike parts from the log, if damage is why.
    bool dropped_open_round = false;  ///< A fair game's is not signed, so anybody could have written it.
};

/// Replays the log and, only if it has no fault, stores what the database lacks of it in one transaction.
/// Nor does it store anything if the game that has the log's events is damaged: the report is then of that game.
/// Nor if a fair log parts from a stored game with its commitment: the report then has that as a fault of `receipt`.
/// "-" is standard input. Once it is storing, an interrupt undoes all of that and is thrown as Interrupted.
std::variant<Imported, Report> import_log(
    const std::filesystem::path& log, const std::filesystem::path& database_file,
    const std::function<void()>& before_storing = [] {});

}  // namespace blackjack
