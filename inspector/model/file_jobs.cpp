#include "inspector/model/file_jobs.hpp"
#include <algorithm>
#include "store/games/stretches.hpp"

namespace blackjack::inspector {

Search::Search(const GameFile& file, std::string_view query, const Yardstick& yardstick, Wake wake)
    : worker_(std::move(wake)) {
    worker_.post([this, file, yardstick, parsed = RoundQuery(query)] { run(file.reopened(), parsed, yardstick); });
}

void Search::run(const GameFile& file, const RoundQuery& query, const Yardstick& yardstick) {
    constexpr Seq events_per_stretch = 30'000;
    const auto search = [&](const Stretch& stretch) {
        std::vector<Match> found;
        RoundGrader grader(yardstick);
        for_each_round(file, stretch, [&](GameId game, const CheckedRound& checked) {
            if (!checked.is_sound()) passed_damage_ = true;
            for (const Moment& moment : query.matches(checked, grader)) {
                const Table& table = checked.sound().after.table;
                found.push_back({{game, checked.number()},
                                 checked.sound().started(),
                                 moment,
                                 table.dealer[0],
                                 table.box_count() > 1});
            }
        });
        return found;
    };
    work_through(file, file.games(), events_per_stretch, search, [&](const std::vector<Match>& found) {
        matches_.with([&](std::deque<Match>& matches) { std::ranges::copy(found, std::back_inserter(matches)); });
        return worker_.keep_going();
    });
}

std::size_t Search::count() const {
    return matches_.with([](const std::deque<Match>& matches) { return matches.size(); });
}

Match Search::at(std::size_t index) const {
    return matches_.with([&](const std::deque<Match>& matches) { return matches.at(index); });
}

std::size_t Search::first_from(RoundId round) const {
    return matches_.with([&](const std::deque<Match>& matches) {
        return static_cast<std::size_t>(std::ranges::lower_bound(matches, round, {}, &Match::id) - matches.begin());
    });
}

std::optional<std::size_t> Search::index_of(RoundId round) const {
    const std::size_t known = count();
    const std::size_t index = first_from(round);
    return index < known && at(index).id == round ? std::optional(index) : std::nullopt;
}

std::optional<std::size_t> Search::beside(RoundId round, int direction) const {
    const bool finished = !busy();
    const std::size_t known = count();
    const std::size_t index = first_from({round.game, round.round + (direction > 0 ? 1 : 0)});
    if (direction > 0 && index < known) return index;
    if (direction < 0 && index > 0) return index - 1;
    if (!finished || known == 0) return std::nullopt;
    return direction > 0 ? 0 : known - 1;
}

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
