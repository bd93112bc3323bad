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

/// The game's result over time. It ends before the first round that is damaged.
struct Results {
    std::vector<Tally> samples{Tally{}};  ///< Some hundreds at most, evenly spread.
    Tally latest{};
    bool ends_at_damage = false;

    void add(const CheckedRound& round);

private:
    RoundNumber stride_ = 1;
};

/// Both sweeps go on from where they were when the game grows.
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

struct NearestMistake {
    std::optional<Seq> seq;
    int went_round = 0;  ///< The direction in which it passed the game's end, if it had to.
};

/// A mistake at `from` is the last to be found. Rounds that cannot be graded are passed over.
NearestMistake nearest_mistake(const Game& game, Seq from, int direction, const Yardstick& yardstick,
                               const Watch& watch);

}  // namespace blackjack::inspector
