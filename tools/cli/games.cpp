#include <blackjack/work.hpp>
#include <blackjack/text.hpp>
#include <blackjack/games.hpp>
#include "tools/cli/commands.hpp"
#include "tools/cli/reports.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/views.hpp"

namespace blackjack {
namespace {

ListedGame check_ends(Game game) {
    ListedGame listed{std::move(game)};
    try {
        listed.standing = listed.game.standing();
    } catch (const Damage& damage) {
        listed.damage = damage.what();
    }
    return listed;
}

void print_game(const ListedGame& listed, Secrets secrets) {
    const Game& game = listed.game;
    if (!game.start().is_sound()) {
        say("Game {}: {}", number(game.id()), paint(Ink::bad, "damaged at its start"));
        return;
    }
    const Setup& setup = game.setup();
    say("{}, started {} by {}", game_heading(game.id(), setup), time_text(game.started()), name(setup.started_by));
    if (listed.standing) {
        const Tally& tally = listed.standing->tally;
        say("  {}: {}{}", count_of(tally.rounds(), "round"), tally_text(tally, setup.rules),
            game.is_open() ? paint(Ink::note, fmt::format("; round {} is open", game.last_round())) : "");
    } else {
        say("  {}", paint(Ink::bad, "damaged at its end, so the result is not known"));
    }
    const std::string seed = secrets.hides_seed() ? "seed hidden while a round is open" : "seed " + quote(setup.seed);
    say("  {}", paint(Ink::faint, setup.house ? "house " + hex_text(setup.house->key) : seed));
}

}  // namespace

Status run_games(const Options& options) {
    const GameFile file = options.chosen_file();
    const std::vector<GameId> games = file.games(options.game);
    LongList reports;
    DamageNotes damage;
    for (std::size_t done = 0; const GameId id : games) {
        report_progress("reading the games", done++, games.size());
        const ListedGame listed = check_ends(file.game(id));
        const Secrets secrets(options.sight(), listed.game.is_open());
        if (options.json) {
            reports.add(game_json(listed, secrets));
        } else {
            print_game(listed, secrets);
        }
        damage.note(listed.damage);
    }

    if (options.json) {
        print_games_json(reports);
    } else if (games.empty()) {
        say("No games yet: `blackjack play` records one.");
    } else {
        say("{}", paint(Ink::faint,
                        "Only each game's start and last round were checked; `blackjack verify` checks the rest."));
    }
    return damage.any() ? Status::fault : Status::fine;
}

}  // namespace blackjack
