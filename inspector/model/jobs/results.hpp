// The open game's result over time, counted in the background. It goes on from where it was when the game grows.
#pragma once

#include <optional>
#include <vector>

#include "inspector/model/job.hpp"
#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

/// Counted from checked rounds. It ends before the first that is damaged.
struct Results {
    std::vector<Tally> samples{Tally{}};  ///< Some hundreds at most, evenly spread.
    Tally latest{};
    bool ends_at_damage = false;

    void add(const CheckedRound& round);

private:
    RoundNumber stride_ = 1;
};

class ResultSweep {
public:
    ResultSweep(GameFile file, const Game& game, Wake wake);

    void extend_to(const Game& game);
    Results results() const { return results_.copy(); }
    bool busy() const { return worker_.busy(); }

private:
    void count_up_to(const Game& game);

    GameFile file_;
    Shared<Results> results_;
    std::optional<Seq> counted_;  ///< The worker's alone.
    Worker worker_;
};

}  // namespace blackjack::inspector
