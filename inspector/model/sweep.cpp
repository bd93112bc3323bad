#include "inspector/model/sweep.hpp"

#include <algorithm>

#include "engine/analysis/odds.hpp"
#include "store/sqlite/queries.hpp"

namespace blackjack::inspector {

GradeSweep::GradeSweep(Source source, const GameSummary& game, Wake wake)
    : source_(std::move(source)), worker_(std::move(wake)) {
    extend_to(game);
}

void GradeSweep::extend_to(const GameSummary& game) {
    worker_.post_instead([this, game] { grade_up_to(game); });
}

void GradeSweep::grade_up_to(const GameSummary& game) {
    if (!round_value_) {
        round_value_ = round_value(setup_of(game).rules);
        solver_ = make_solver(setup_of(game).rules);
    }
    RoundReader rounds = read_from_shoe(source_.connect(), game, graded_);
    for (const Round* round = rounds.next(); round != nullptr && worker_.keep_going(); round = rounds.next()) {
        if (!round->finished() || round->after.seq <= graded_) continue;
        graded_ = round->after.seq;
        account_.add_round(round->after.table, grade_round(*solver_, round->before, round->events()), *round_value_);
        results_.with([&](std::vector<float>& results) {
            results.push_back(static_cast<float>(account_.edge + account_.mistakes));
        });
    }
}

RoundNumber GradeSweep::rounds_graded() const {
    return results_.with([](const std::vector<float>& results) { return std::ssize(results); });
}

std::optional<double> GradeSweep::without_luck(RoundNumber rounds) const {
    return results_.with([&](const std::vector<float>& results) -> std::optional<double> {
        if (rounds > std::ssize(results)) return std::nullopt;
        return rounds < 1 ? 0 : results[static_cast<std::size_t>(rounds - 1)];
    });
}

MistakeHunt::MistakeHunt(const Source& source, const GameSummary& game, Seq after, Wake wake)
    : worker_(std::move(wake)) {
    worker_.post([this, source, game, after] {
        const auto solver = make_solver(setup_of(game).rules);
        RoundReader rounds = read_from_shoe(source.connect(), game, after);
        for (const Round* round = rounds.next(); round != nullptr && worker_.keep_going(); round = rounds.next()) {
            if (round->after.seq <= after) continue;
            for (const Grade& grade : grade_round(*solver, round->before, round->events())) {
                if (grade.seq <= after || !grade.is_mistake()) continue;
                found_.with([&](std::optional<Seq>& found) { found = grade.seq; });
                return;
            }
        }
    });
}

Search::Search(const Source& source, GameId game, std::string_view query, Wake wake) : worker_(std::move(wake)) {
    worker_.post([this, source, game, parsed = RoundQuery(query)] {
        RoundReader rounds(source.connect().read(game));
        for (const Round* round = rounds.next(); round != nullptr && worker_.keep_going(); round = rounds.next()) {
            if (parsed.matches(*round))
                matches_.with([&](std::vector<RoundNumber>& matches) { matches.push_back(round->number); });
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
