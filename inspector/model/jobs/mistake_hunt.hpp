// Looks for the nearest mistake in one direction, in the background, and goes round the game's end if it must.
#pragma once

#include <optional>

#include <blackjack/grading.hpp>
#include "inspector/model/job.hpp"
#include "store/rounds/game_file.hpp"

namespace blackjack::inspector {

class MistakeHunt {
public:
    struct Found {
        Seq seq = 0;
        bool went_round = false;
    };

    /// A mistake at `from` is the last to be found. Rounds that cannot be graded are passed over.
    MistakeHunt(const GameFile& file, const Game& game, Seq from, int direction, Yardstick yardstick, Wake wake);

    int direction() const { return direction_; }
    bool busy() const { return worker_.busy(); }
    std::optional<std::string> failure() const { return worker_.failure(); }
    std::optional<Found> found() const { return found_.copy(); }

private:
    std::optional<Seq> nearest(const Game& game, Seq first, Seq last);
    std::vector<Seq> mistakes(const Game& game, Seq first, Seq last);

    int direction_;
    RoundGrader grader_;
    Shared<std::optional<Found>> found_;
    Worker worker_;
};

}  // namespace blackjack::inspector
