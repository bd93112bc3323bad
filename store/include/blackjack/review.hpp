// The grades of a game's decisions, or of many games', added up.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>
#include <blackjack/grading.hpp>
#include <blackjack/games.hpp>
#include <optional>
#include <blackjack/statistics.hpp>

namespace blackjack {

struct ReviewOptions {
    std::optional<BoxNumber> box{};  ///< Only that one counts, and only the rounds in which it had a stake.
    std::int64_t most_listed = 10;
    Yardstick yardstick{};
};

struct Review {
    std::int64_t rounds = 0;
    Scorecard scorecard;
    Account account{};
};

/// Covers the finished rounds. Throws Damage at the first round that is not sound.
Review review_game(const Game& game, const ReviewOptions& options, const std::function<void(RoundNumber)>& progress);

struct RoundReview {
    Review review;
    std::vector<Grade> grades{};
};

/// Throws Error for an open round, and Damage unless it and its shoe so far are sound.
RoundReview review_round(const Game& game, const ReviewOptions& options, RoundNumber number);

struct ReviewedGame {
    GameId game{};
    std::string damage{};  ///< If there is any, nothing else is given, and the game is left out of the total.
    Timestamp started{};
    std::string kind{};  ///< "casino, decks=2"
    StartedBy started_by{};
    std::int64_t rounds = 0;
    Marks marks{};
    Account account{};
};

struct FileReview {
    std::vector<ReviewedGame> games;
    Review total;
};

/// A game whose rules lack the box has no rounds. `progress` is given the share that is done.
FileReview review_file(const GameFile& file, const ReviewOptions& options, const std::function<void(double)>& progress);

// The statistics of a file's games, read on every core.

struct GameStats {
    GameId game{};
    Figures figures{};            ///< Of the finished rounds, but for damaged ones and the rest of their shoes.
    std::string damage{};         ///< The first.
    bool repeats_a_seed = false;  ///< An earlier game has the same cards.
};

struct Stats {
    std::vector<GameStats> games;
    Conclusion conclusion;

    /// A sentence for each thing that the tests left out.
    std::vector<std::string> omissions() const;
};

/// `watch` is given the share of the work that is done and the games that are, and says whether to go on.
/// There is no result if it says no.
std::optional<Stats> gather_stats(const GameFile& file, const std::vector<GameId>& games, const Yardstick& yardstick,
                                  const std::function<bool(double, const std::vector<GameStats>&)>& watch);

}  // namespace blackjack
