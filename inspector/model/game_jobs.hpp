// Grades for what is on screen, worked out in the background. Ask each frame; the answer is empty until it is ready.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include <blackjack/grading.hpp>
#include "inspector/model/job.hpp"
#include "inspector/model/cursor.hpp"

namespace blackjack::inspector {

class Grader {
public:
    Grader(Yardstick yardstick, Wake wake);

    /// There are none for a round that is damaged, or comes after one in its shoe.
    std::optional<std::vector<Grade>> grades(const Place& place);
    /// For the decision at the cursor, which goes before any round.
    std::optional<Grade> advice(const PlayerView& view);
    bool busy() const { return worker_.busy(); }
    std::optional<std::string> failure() const { return worker_.failure(); }

private:
    struct Requests {
        std::optional<PlayerView> view;
        std::optional<Grade> advice;
        std::vector<Place> wanted;
        std::map<Seq, std::optional<std::vector<Grade>>> rounds;  ///< By last event, so a round that grows is new.
    };

    void work();

    Shared<Requests> requests_;
    RoundGrader grader_;
    Worker worker_;
};

}  // namespace blackjack::inspector
