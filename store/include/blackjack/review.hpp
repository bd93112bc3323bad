// Whole games summed up: the grades of their decisions, and the statistics of their cards.
#pragma once

#include <blackjack/drill.hpp>
#include <blackjack/games.hpp>
#include <blackjack/statistics.hpp>

namespace blackjack {

/// Up to the first round that is not sound with its shoe, whose damage it gives.
SharedDamage for_each_finished_round(const Game& game, const Watch& watch,
                                     const std::function<void(const Round&)>& visit);

struct ReviewOptions {
    /// Only that one counts, and only the rounds in which it had a stake. By default it is each game's `own_box`, if
    /// any.
    std::optional<BoxNumber> box{};
    std::int64_t most_listed = 10;
    Yardstick yardstick{};
};

struct Review {
    std::int64_t rounds = 0;
    Scorecard scorecard;
    Account account{};
};

struct RoundGrades {
    std::vector<Grade> decisions{};
    std::optional<BetGrade> bet{};
};

/// Grades rounds one at a time into reviews.
class Reviewer {
public:
    explicit Reviewer(const ReviewOptions& options) : options_(options), grader_(options.yardstick) {}

    Review blank() const { return {.scorecard = Scorecard(options_.most_listed)}; }
    /// The round must be finished, and sound with its shoe. Gives the grades that it has added.
    RoundGrades add(GameId game, const Round& round, Review& review);
    RoundGrader& grader() { return grader_; }

private:
    double value_of_round(const Rules& rules);

    ReviewOptions options_;
    RoundGrader grader_;
    std::vector<std::pair<Rules, double>> round_values_;
};

/// Covers the finished rounds. Throws Damage at the first round that is not sound.
Review review_game(const Game& game, const ReviewOptions& options, const Watch& watch = {});

struct RoundReview {
    Review review;
    RoundGrades grades{};
};

/// Throws Error for an open round, and Damage unless it and its shoe so far are sound.
RoundReview review_round(const Game& game, const ReviewOptions& options, RoundNumber number);

struct ReviewedGame {
    GameId game{};
    SharedDamage damage{};  ///< If there is any, nothing else is given, and the game is left out of the total.
    Timestamp started{};
    std::string kind{};  ///< "casino, decks=2"
    StartedBy started_by{};
    std::int64_t rounds = 0;
    Marks marks{};
    Account account{};
    std::string label{};
    std::optional<BoxNumber> own_box{};
    /// Of an earlier fair game, as a player's is in the house's file. The total leaves it out.
    bool is_a_copy = false;
};

struct FileReview {
    std::vector<ReviewedGame> games;
    Review total;
};

/// A game whose rules lack the box has no rounds.
FileReview review_file(const GameFile& file, const ReviewOptions& options, const Watch& watch = {});

struct MissedInPlay {
    std::vector<Attempt> attempts;
    std::vector<std::string> damage;  ///< The first of each game, at which its reading stopped.
};

/// The mistakes for a drill to ask again: of one game, or else of all that were played by hand or by script. Games
/// against the other kind of opponent are left out.
MissedInPlay missed_in_play(const GameFile& file, std::optional<GameId> only, const Yardstick& yardstick,
                            Opponent opponent, const Watch& watch = {});

// The statistics of a file's games, read on every core.

struct GameStats {
    GameId game{};
    Figures figures{};            ///< Of the finished rounds, but for damaged ones and the rest of their shoes.
    SharedDamage damage{};        ///< The first.
    bool repeats_a_seed = false;  ///< An earlier game has the same cards.
    std::string label{};
    std::optional<BoxNumber> own_box{};  ///< The figures are then of that box alone.
};

struct Stats {
    std::vector<GameStats> games;
    Conclusion conclusion;

    /// A sentence for each thing that the tests left out.
    std::vector<std::string> omissions() const;
};

/// It reads on every core. `on_game` is called on the caller's thread as each game is finished.
Stats gather_stats(const GameFile& file, const std::vector<GameId>& games, const Yardstick& yardstick,
                   const Watch& watch = {}, const std::function<void(const GameStats&)>& on_game = nullptr);

}  // namespace blackjack
