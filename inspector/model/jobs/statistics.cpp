#include "inspector/model/jobs/statistics.hpp"

#include <algorithm>

namespace blackjack::inspector {

const Figures* StatisticsReport::figures_of(GameId game) const {
    const auto found = std::ranges::lower_bound(games, game, {}, &GameStats::game);
    return found != games.end() && found->game == game ? &found->figures : nullptr;
}

Statistics::Statistics(const GameFile& file, const Yardstick& yardstick, Wake wake) : worker_(std::move(wake)) {
    worker_.post([this, file, yardstick] { run(file.reopened(), yardstick); });
}

void Statistics::run(const GameFile& file, const Yardstick& yardstick) {
    const auto stats =
        gather_stats(file, file.games(), yardstick, [&](double share, const std::vector<GameStats>& games) {
            report_.change([&](StatisticsReport& report) {
                report.progress = share;
                report.games.insert(report.games.end(), games.begin() + std::ssize(report.games), games.end());
            });
            return worker_.keep_going();
        });
    if (stats)
        report_.change(
            [&](StatisticsReport& report) { report = {1, stats->games, stats->conclusion, stats->omissions()}; });
}

}  // namespace blackjack::inspector
