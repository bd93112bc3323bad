#include "store/games/stretches.hpp"

#include "store/sqlite/queries.hpp"

namespace blackjack {
namespace {

constexpr Seq most_parts = 10'000;          // a damaged game can claim any length
constexpr Seq cost_of_opening_a_game = 30;  // in events

}  // namespace

void for_each_stretch(const GameFile& file, const std::vector<GameId>& games, Seq events,
                      const std::function<void(Stretch)>& take) {
    Stretch short_games;
    Seq gathered = 0;
    const auto take_short_games = [&] {
        if (std::exchange(gathered, 0) > 0) take(std::exchange(short_games, {}));
    };
    for (std::size_t index = 0; index < games.size(); ++index) {
        const auto share = [&](double of_game) {
            return (static_cast<double>(index) + of_game) / static_cast<double>(games.size());
        };
        if (const Seq length = file.events_in(games[index]); length <= events) {
            if (gathered == 0) short_games.share_before = share(0);
            short_games.games.emplace_back(games[index], length);
            gathered += std::max<Seq>(length, 0) + cost_of_opening_a_game;
            if (gathered >= events) take_short_games();
            continue;
        }
        take_short_games();
        const Game game = file.game(games[index]);
        const Seq step = std::max(events, game.events() / most_parts);
        for (Seq before = 0, done = 0; done < game.events();) {
            done += std::min(step, game.events() - done);
            // One wild `seq` leaves a vast gap, which joins the part that follows it.
            if (done < game.events() &&
                event_at_or_before(file.database(), game.id(), done).value_or(Event{}).seq <= before)
                continue;
            const double share_before = share(static_cast<double>(before) / static_cast<double>(game.events()));
            take({{}, Stretch::Part{game, std::exchange(before, done) + 1, done}, share_before});
        }
    }
    take_short_games();
}

void for_each_round(const GameFile& file, const Stretch& stretch, const Watch& watch,
                    const std::function<void(GameId, const CheckedRound&)>& visit) {
    watch.report("reading the games", stretch.share_before, 1.0);
    if (!stretch.part) {
        const Database own = for_another_thread(file.database());
        for (const auto& [id, length] : stretch.games) {
            for (RoundReader rounds(read_range(own, id, {.last = length}), id, file.sealing());
                 const CheckedRound* round = rounds.next();) {
                watch.check();
                visit(id, *round);
            }
        }
        return;
    }
    // Starting in the shoe before the first round checks that its own shoe was due.
    const auto& [game, first, last] = *stretch.part;
    RoundReader rounds = game.reopened().rounds_from_shoe_of(first - 1, watch.quiet());
    while (const CheckedRound* round = rounds.next()) {
        const Seq start = std::max<Seq>(round->as_found().first_seq(), 1);
        if (start > last) break;
        if (start >= first) visit(game.id(), *round);
    }
}

}  // namespace blackjack
