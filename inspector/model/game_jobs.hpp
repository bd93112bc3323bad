// Grades for what is on screen, worked out in the background. Ask each frame; the answer is empty until it is ready.
#pragma once

#include <map>
#include <optional>
#include <vector>
#include <blackjack/grading.hpp>
#include "inspector/model/job.hpp"
#include "inspector/model/cursor.hpp"
#include <blackjack/games.hpp>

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

// The open game's result over time, counted in the background. It goes on from where it was when the game grows.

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

// Grading that reads through a whole game in the background.

/// Grades every round, for the result without luck and the scorecard, up to the first that is damaged.
class GradeSweep {
public:
    static constexpr std::int64_t most_mistakes_listed = 500;

    GradeSweep(GameFile file, const Game& game, Yardstick yardstick, Wake wake);

    void extend_to(const Game& game);
    RoundNumber rounds_graded() const;
    /// The rules' edge plus mistakes after this many rounds, in chips, if the sweep has got that far.
    std::optional<double> without_luck(RoundNumber rounds) const;
    Scorecard scorecard() const { return scorecard_.copy(); }
    bool busy() const { return worker_.busy(); }
    std::optional<std::string> failure() const { return worker_.failure(); }

private:
    void grade_up_to(const Game& game);

    GameFile file_;
    Shared<std::vector<float>> results_;
    Shared<Scorecard> scorecard_;
    Account account_;  // the rest is the worker's alone
    Seq graded_ = 1;
    std::optional<double> round_value_;
    RoundGrader grader_;
    Worker worker_;
};

// Looks for the nearest mistake in one direction, in the background, and goes round the game's end if it must.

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
