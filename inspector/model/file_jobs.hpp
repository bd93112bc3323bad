// The rounds of a whole file that match a query, found in the background.
#pragma once

#include <atomic>
#include <compare>
#include <deque>
#include <optional>
#include <string_view>
#include "inspector/model/job.hpp"
#include <blackjack/games.hpp>
#include <blackjack/search.hpp>
#include <string>
#include <vector>
#include <blackjack/review.hpp>

namespace blackjack::inspector {

struct RoundId {
    GameId game{};
    RoundNumber round = 0;

    auto operator<=>(const RoundId&) const = default;
};

struct Match {
    RoundId id;
    Timestamp at;
    Moment moment;
    Card up;
    bool is_among_boxes = false;
};

class Search {
public:
    /// Throws QueryError.
    Search(const GameFile& file, std::string_view query, const Yardstick& yardstick, Wake wake);

    bool busy() const { return worker_.busy(); }
    std::optional<std::string> failure() const { return worker_.failure(); }
    /// Damaged rounds are not searched.
    bool passed_damage() const { return passed_damage_; }

    /// Matches are in the file's order, and more may be added at the end.
    std::size_t count() const;
    Match at(std::size_t index) const;
    /// The first in that round; a round has one for each box that matches.
    std::optional<std::size_t> index_of(RoundId round) const;
    /// The nearest match in another round, in this direction. It wraps around once the search has finished.
    std::optional<std::size_t> beside(RoundId round, int direction) const;

private:
    void run(const GameFile& file, const RoundQuery& query, const Yardstick& yardstick);
    std::size_t first_from(RoundId round) const;

    Shared<std::deque<Match>> matches_;
    std::atomic<bool> passed_damage_ = false;
    Worker worker_;
};

// `stats` for the whole file, in the background.

struct StatisticsReport {
    double progress = 0;
    std::vector<GameStats> games;  ///< By number, as far as it has got.
    std::optional<Conclusion> conclusion;
    std::vector<std::string> omissions;

    /// Null if it has not got that far.
    const Figures* figures_of(GameId game) const;
};

class Statistics {
public:
    Statistics(const GameFile& file, const Yardstick& yardstick, Wake wake);

    bool collect() { return report_.collect(); }
    const StatisticsReport& report() const { return report_.seen(); }
    bool busy() const { return worker_.busy() || report_.has_news(); }
    std::optional<std::string> failure() const { return worker_.failure(); }

private:
    void run(const GameFile& file, const Yardstick& yardstick);

    Published<StatisticsReport> report_;
    Worker worker_;
};

}  // namespace blackjack::inspector
