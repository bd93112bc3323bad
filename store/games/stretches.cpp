#include "store/games/stretches.hpp"

#include <algorithm>
#include <utility>

#include <blackjack/work.hpp>

namespace blackjack {
namespace {

constexpr Seq most_parts = 10'000;          // a damaged game can claim any length
constexpr Seq cost_of_opening_a_game = 30;  // in events

}  // namespace

double Stretch::events() const {
    double sum = part ? static_cast<double>(part->last - part->first + 1) : 0;
    for (const auto& [id, length] : games) sum += static_cast<double>(length);
    return sum;
}

void for_each_stretch(const GameFile& file, const std::vector<GameId>& games, Seq events,
                      const std::function<bool(Stretch)>& take) {
    Stretch short_games;
    Seq gathered = 0;
    const auto take_short_games = [&] {
        gathered = 0;
        return short_games.games.empty() || take(std::exchange(short_games, {}));
    };

    for (std::size_t index = 0; index < games.size(); ++index) {
        const GameId id = games[index];
        if (index % 100 == 99) report_progress("reading the games", index, games.size());
        if (const Seq length = file.events_in(id); length <= events) {
            short_games.games.emplace_back(id, length);
            gathered += std::max<Seq>(length, 0) + cost_of_opening_a_game;
            if (gathered >= events && !take_short_games()) return;
            continue;
        }
        if (!take_short_games()) return;
        const Game game = file.game(id);
        const Seq step = std::max(events, game.events() / most_parts);
        for (Seq done = 0; done < game.events();) {
            const Seq first = done + 1;
            done += std::min(step, game.events() - done);
            if (!take({.part = Stretch::Part{game, first, done}})) return;
        }
    }
    take_short_games();
}

void for_each_round(const GameFile& file, const Stretch& stretch,
                    const std::function<void(GameId, const CheckedRound&)>& visit) {
    const GameFile own = file.reopened();
    if (!stretch.part) {
        for (const auto& [id, length] : stretch.games) {
            for (RoundReader rounds = own.rounds_of(id, length); const CheckedRound* round = rounds.next();)
                visit(id, *round);
        }
        return;
    }

    // Starting in the shoe before the first round checks that its own shoe was due.
    const auto& [game, first, last] = *stretch.part;
    RoundReader rounds = own.same_game(game).rounds_from_shoe_of(first - 1);
    while (const CheckedRound* round = rounds.next()) {
        const Seq start = std::max<Seq>(round->as_found().first_seq(), 1);
        if (start > last) break;
        if (start >= first) visit(game.id(), *round);
    }
}

}  // namespace blackjack
