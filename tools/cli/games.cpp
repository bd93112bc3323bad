#include "cli/commands.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

/// `standing` is empty if there is damage.
void print_game(const Game& game, const std::optional<Checkpoint>& standing, Secrets secrets, Zone zone) {
    if (!game.start().is_sound()) {
        say("Game {}: {}", number(game.id()), paint(Ink::bad, "damaged at its start"));
        return;
    }
    const Setup& setup = game.setup();
    say("{}, started {} by {}", game_heading(game.id(), setup), second_text(game.started(), zone),
        name(setup.started_by));
    if (standing) {
        const Tally& tally = standing->tally;
        say("  {}: {}{}", count_of(tally.rounds(), "round"), tally_text(tally, setup),
            game.is_open() ? paint(Ink::note, fmt::format("; round {} is open", game.last_round())) : "");
    } else {
        say("  {}", paint(Ink::bad, "damaged at its end, so the result is not known"));
    }
    if (setup.limits != Limits{}) say("  {}", limits_text(setup.limits));
    const std::string seed = secrets.hides_seed() ? "seed hidden while a round is open" : "seed " + quote(setup.seed);
    say("  {}", paint(Ink::faint, setup.house ? "house " + hex_text(setup.house->key) : seed));
    if (setup.player) say("  {}", paint(Ink::faint, "player " + hex_text(*setup.player)));
}

Json game_json(const Game& game, const std::optional<Checkpoint>& standing, const std::string& damage,
               Secrets secrets) {
    Json object = Json::object({{"game", game.id()}});
    if (standing) object.merge(tally_json(standing->tally)).add({{"net", standing->tally.net}});
    object.add({{"events", game.events()}, {"open", game.is_open()}});
    object.merge(standing ? receipt_json(standing->receipt) : damage_json(damage));
    if (!game.start().is_sound()) return object;
    const Setup& setup = game.setup();
    object.add({{"at", game.started()}, {"started_by", setup.started_by}, {"stacked", !setup.stacked.empty()}});
    object.add({{"rules", rules_json(setup.rules, format_of(setup))}});
    const auto& [bankroll, min_bet, max_bet] = setup.limits;
    object.add({{"label", unless_empty(setup.label)}, {"own_box", setup.own_box}});
    object.add({{"bankroll", bankroll}, {"min_bet", min_bet}, {"max_bet", max_bet}});
    if (standing)
        object.add({{"own_net", only_if(setup.own_box.has_value(), standing->tally.own_net)},
                    {"balance", standing->tally.balance(setup)}});
    if (setup.player) object.add({{"player", hex_text(*setup.player)}});
    if (setup.house) return object.add({{"house", hex_text(setup.house->key)}});
    return object.add({{"seed", only_if(!secrets.hides_seed(), setup.seed)}});
}

}  // namespace

Status run_games(const Flags& flags) {
    const GameFile file = flags.chosen_file();
    const std::vector<GameId> games = file.games(flags.game);
    LongList reports;
    DamageNotes damage;
    const Watch progress = watch();
    for (std::size_t done = 0; const GameId id : games) {
        progress.report("reading the games", done++, games.size());
        const Game game = file.game(id);
        const Secrets secrets(flags.sight(), game.is_open());
        std::optional<Checkpoint> standing;
        std::string found;
        try {
            standing = game.standing();
        } catch (const Damage& error) {
            found = error.what();
        }
        if (flags.json) {
            reports.add(game_json(game, standing, found, secrets));
        } else {
            print_game(game, standing, secrets, flags.zone());
        }
        damage.note(found);
    }

    if (flags.json) {
        reports.print_in(Json::object({{"checked", "each game's start and last round; verify checks the rest"}}),
                         "games");
    } else if (games.empty()) {
        say("No games yet: `blackjack play` records one.");
    } else {
        say("{}", paint(Ink::faint,
                        "Only each game's start and last round were checked; `blackjack verify` checks the rest."));
    }
    return damage.status();
}

}  // namespace blackjack
