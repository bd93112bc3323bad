#include "inspector/model/jobs/search.hpp"

#include <algorithm>

#include "store/rounds/search/query.hpp"

namespace blackjack::inspector {

Search::Search(const GameFile& file, GameId game, std::string_view query, Wake wake) : worker_(std::move(wake)) {
    worker_.post([this, file, game, parsed = RoundQuery(query)] {
        RoundReader rounds = file.reopened().rounds_of(game);
        for (const CheckedRound* round = rounds.next(); round != nullptr && worker_.keep_going();
             round = rounds.next()) {
            if (!round->is_sound()) passed_damage_ = true;
            if (parsed.match(*round))
                matches_.with([&](std::vector<RoundNumber>& matches) { matches.push_back(round->number()); });
        }
    });
}

std::size_t Search::count() const {
    return matches_.with([](const std::vector<RoundNumber>& matches) { return matches.size(); });
}

std::optional<std::size_t> Search::position(RoundNumber round) const {
    return matches_.with([&](const std::vector<RoundNumber>& matches) -> std::optional<std::size_t> {
        const auto found = std::ranges::lower_bound(matches, round);
        if (found == matches.end() || *found != round) return std::nullopt;
        return found - matches.begin() + 1;
    });
}

std::optional<RoundNumber> Search::after(RoundNumber round) const {
    const bool finished = !busy();
    return matches_.with([&](const std::vector<RoundNumber>& matches) -> std::optional<RoundNumber> {
        if (const auto next = std::ranges::upper_bound(matches, round); next != matches.end()) return *next;
        return finished && !matches.empty() ? std::optional(matches.front()) : std::nullopt;
    });
}

std::optional<RoundNumber> Search::before(RoundNumber round) const {
    const bool finished = !busy();
    return matches_.with([&](const std::vector<RoundNumber>& matches) -> std::optional<RoundNumber> {
        if (const auto next = std::ranges::lower_bound(matches, round); next != matches.begin()) return *(next - 1);
        return finished && !matches.empty() ? std::optional(matches.back()) : std::nullopt;
    });
}

}  // namespace blackjack::inspector
