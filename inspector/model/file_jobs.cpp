#include "model/file_jobs.hpp"

namespace blackjack::inspector {

Search::Search(const GameFile& file, const RoundQuery& query, const Yardstick& yardstick, Wake wake)
    : job_(std::move(wake)) {
    job_.post([this, file, yardstick, query](const Watch& watch) {
        const GameFile own = file.reopened();
        auto label = std::make_shared<const std::string>();
        search(own, own.games(), query, yardstick, watch, [&](std::span<const Found> stretch) {
            for (const Found& found : stretch) {
                const Match* const match = std::get_if<Match>(&found);
                if (match == nullptr) passed_damage_ = true;
                if (match == nullptr) continue;
                if (match->label != *label) label = std::make_shared<const std::string>(match->label);
                const ListedMatch listed{{match->game, match->round},
                                         match->at,
                                         match->moment,
                                         match->dealer[0],
                                         match->is_among_boxes,
                                         match->box.stake,
                                         match->is_finished ? std::optional(match->box.net()) : std::nullopt,
                                         label};
                matches_.with([&](std::deque<ListedMatch>& matches) { matches.push_back(listed); });
            }
        });
    });
}

std::size_t Search::count() const {
    return matches_.with([](const std::deque<ListedMatch>& matches) { return matches.size(); });
}

ListedMatch Search::at(std::size_t index) const {
    return matches_.with([&](const std::deque<ListedMatch>& matches) { return matches.at(index); });
}

std::size_t Search::first_from(RoundId round) const {
    return matches_.with([&](const std::deque<ListedMatch>& matches) {
        return static_cast<std::size_t>(std::ranges::lower_bound(matches, round, {}, &ListedMatch::id) -
                                        matches.begin());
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

Statistics::Statistics(const GameFile& file, const Yardstick& yardstick, Wake wake) : job_(std::move(wake)) {
    job_.post([this, file, yardstick](const Watch& watch) {
        const GameFile own = file.reopened();
        const Stats stats = gather_stats(own, own.games(), yardstick, watch, [&](const GameStats& game) {
            report_.change([&](StatisticsReport& report) { report.games.push_back(game); });
        });
        report_.change([&](StatisticsReport& report) { report = {stats.games, stats.conclusion, stats.omissions()}; });
    });
}

}  // namespace blackjack::inspector
