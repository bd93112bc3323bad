// What is worked out about the open game in the background.
#pragma once

#include <blackjack/review.hpp>

#include "model/cursor.hpp"
#include "model/job.hpp"

namespace blackjack::inspector {

/// Grades for what is on screen. Ask each frame; the answer is empty until it is ready.
class Grader {
public:
    Grader(Yardstick yardstick, Wake wake);

    /// There are none for a round that is damaged, or comes after one in its shoe.
    std::optional<std::vector<Grade>> grades(const Place& place);
    /// For the decision at the cursor, which goes before any round.
    std::optional<Grade> advice(const PlayerView& view);
    bool busy() const { return job_.busy(); }
    std::optional<std::string> failure() const { return job_.failure(); }

private:
    struct Requests {
        std::optional<PlayerView> view;
        std::optional<Grade> advice;
        std::vector<Place> wanted;
        std::map<Seq, std::optional<std::vector<Grade>>> rounds;  ///< By last event, so a round that grows is new.
    };

    void work(const Watch& watch);

    Shared<Requests> requests_;
    RoundGrader grader_;
    Job job_;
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
    ResultSweep(const Game& game, Wake wake) : job_(std::move(wake)) { extend_to(game); }

    void extend_to(const Game& game);
    Results results() const { return results_.copy(); }
    bool busy() const { return job_.busy(); }

private:
    Shared<Results> results_;
    Seq counted_ = 1;  ///< The worker's alone.
    Job job_;
};

// Grading that reads through a whole game in the background.

/// Grades every round, for the result without luck and the scorecard, up to the first that is damaged.
class GradeSweep {
public:
    static constexpr std::int64_t most_mistakes_listed = 500;

    GradeSweep(const Game& game, Yardstick yardstick, Wake wake);

    void extend_to(const Game& game);
    RoundNumber rounds_graded() const;
    /// The rules' edge plus mistakes after this many rounds, in chips, if the sweep has got that far.
    std::optional<double> without_luck(RoundNumber rounds) const;
    Scorecard scorecard() const { return scorecard_.copy(); }
    bool busy() const { return job_.busy(); }
    std::optional<std::string> failure() const { return job_.failure(); }

private:
    Reviewer reviewer_;
    Shared<std::vector<float>> results_;
    Shared<Scorecard> scorecard_;
    Review review_ = reviewer_.blank();  // the rest is the job's alone
    Seq graded_ = 1;
    Job job_;
};

// Looks for the nearest mistake in one direction, in the background, and goes round the game's end if it must.

class MistakeHunt {
public:
    struct Found {
        Seq seq = 0;
        bool went_round = false;
    };

    /// A mistake at `from` is the last to be found. Rounds that cannot be graded are passed over.
    MistakeHunt(const Game& game, Seq from, int direction, Yardstick yardstick, Wake wake);

    int direction() const { return direction_; }
    bool busy() const { return job_.busy(); }
    std::optional<std::string> failure() const { return job_.failure(); }
    std::optional<Found> found() const { return found_.copy(); }

private:
    std::optional<Seq> nearest(const Game& game, Seq first, Seq last, const Watch& watch);
    std::vector<Seq> mistakes(const Game& game, Seq first, Seq last, const Watch& watch);

    int direction_;
    RoundGrader grader_;
    Shared<std::optional<Found>> found_;
    Job job_;
};

}  // namespace blackjack::inspector
