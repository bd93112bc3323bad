// `stats` for the whole file, in the background.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inspector/model/job.hpp"
#include "store/audit/stats.hpp"

namespace blackjack::inspector {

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
