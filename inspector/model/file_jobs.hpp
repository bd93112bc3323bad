// `find` and `stats` for the whole file, in the background.
#pragma once

#include <blackjack/review.hpp>
#include <blackjack/search.hpp>

#include "model/job.hpp"

namespace blackjack::inspector {

struct RoundId {
    GameId game{};
    RoundNumber round = 0;

    auto operator<=>(const RoundId&) const = default;
};

struct ListedMatch {
    RoundId id;
    Timestamp at;
    Moment moment;
    Card up;
    bool is_among_boxes = false;
    Money bet;
    std::optional<Money> net;                  ///< Unless the round is open.
    std::shared_ptr<const std::string> label;  ///< A game's matches share it.
};

class Search {
public:
    Search(const GameFile& file, const RoundQuery& query, const Yardstick& yardstick, Wake wake);

    bool busy() const { return job_.busy(); }
    std::optional<std::string> failure() const { return job_.failure(); }
    /// Damaged rounds are not searched.
    bool passed_damage() const { return passed_damage_; }

    /// Matches are in the file's order, and more may be added at the end.
    std::size_t count() const;
    ListedMatch at(std::size_t index) const;
    /// The first in that round; a round has one for each box that matches.
    std::optional<std::size_t> index_of(RoundId round) const;
    /// The nearest match in another round, in this direction. It wraps around once the search has finished.
    std::optional<std::size_t> beside(RoundId round, int direction) const;

private:
    std::size_t first_from(RoundId round) const;

    Shared<std::deque<ListedMatch>> matches_;
    std::atomic<bool> passed_damage_ = false;
    Job job_;
};

struct StatisticsReport {
    std::vector<GameStats> games;  ///< By number, as far as it has got.
    std::optional<Conclusion> conclusion;
    std::vector<std::string> omissions;

    /// Null if it has not got that far.
    const Figures* figures_of(GameId game) const;
};

class Statistics {
public:
    Statistics(const GameFile& file, const Yardstick& yardstick, Wake wake);

    double progress() const { return job_.progress(); }
    bool collect() { return report_.collect(); }
    const StatisticsReport& report() const { return report_.seen(); }
    bool busy() const { return job_.busy() || report_.has_news(); }
    std::optional<std::string> failure() const { return job_.failure(); }

private:
    Published<StatisticsReport> report_;
    Job job_;
};

}  // namespace blackjack::inspector
