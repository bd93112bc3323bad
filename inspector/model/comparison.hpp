// Two records read in the background, from the round in which they part.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "inspector/model/job.hpp"
#include <blackjack/regression.hpp>
#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

struct ComparedRound {
    Round round;
    std::string damage{};
};

struct ComparedSide {
    std::string name;
    std::vector<ComparedRound> rounds{};  ///< Some hundreds at most.
    bool game_is_open = false;
};

struct Compared {
    std::string summary;
    std::array<ComparedSide, 2> sides{};  ///< Neither has rounds if there is nothing to set side by side.
};

class Comparing {
public:
    /// As `diff` does.
    Comparing(const GameFile& file, GameId game, const RecordName& other, Wake wake);
    /// As `regress` does: the game's first faulty round, and what the engine plays there.
    Comparing(const GameFile& file, GameId game, Wake wake);

    bool busy() const { return worker_.busy(); }
    /// Once it is not busy. Throws Error if a record could not be read.
    Compared take();

private:
    Compared result_;
    Worker worker_;
};

}  // namespace blackjack::inspector
