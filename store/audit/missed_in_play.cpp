#include <set>

#include <blackjack/review.hpp>

namespace blackjack {
namespace {

bool was_played_by_hand(const Setup& setup) {
    return setup.started_by == StartedBy::person || setup.started_by == StartedBy::script ||
           setup.started_by == StartedBy::remote;
}

}  // namespace

MissedInPlay missed_in_play(const GameFile& file, std::optional<GameId> only, const Yardstick& yardstick,
                            Opponent opponent, const Watch& watch) {
    MissedInPlay missed;
    RoundGrader grader(yardstick);
    const std::vector<GameId> games = file.games(only);
    for (std::size_t done = 0; const GameId id : games) {
        const Watch part = watch.part(done++, games.size());
        std::vector<Attempt> attempts;
        std::set<Money> stakes;
        const auto take = [&](const Round& round) {
            stakes.insert(round.after.table.total_stake(round.own_box()));
            for (Fact& fact : facts_missed(grader, round.before, round.events(), round.own_box()))
                attempts.push_back(
                    {round.started(), local_day(round.started()), fact.topic, std::move(fact.name), false, true});
        };
        try {
            const Game game = file.game(id);
            if (game.setup().rules.opponent != opponent || !(only || was_played_by_hand(game.setup()))) continue;
            if (const SharedDamage damage = for_each_finished_round(game, part, take))
                missed.damage.push_back(damage_text(damage));
        } catch (const Damage& damage) {
            missed.damage.emplace_back(damage.what());
        }
        // Whoever never changed their bet was not trying to follow a plan's.
        std::ranges::copy_if(attempts, std::back_inserter(missed.attempts),
                             [&](const Attempt& attempt) { return attempt.topic != Topic::bets || stakes.size() > 1; });
    }
    return missed;
}

}  // namespace blackjack
