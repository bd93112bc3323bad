#include "engine/rules/keys.hpp"
#include "store/format/event_json.hpp"
#include "store/rounds/tally_text.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

JsonObject game_json(const GameSummary& game, bool show_seed) {
    JsonObject object = JsonObject().set("game", number(game.game)).append(tally_json(game.tally));
    object.set("events", game.events).set("open", game.open);
    if (game.receipt) object.set("receipt", receipt_text(*game.receipt));
    if (!game.setup) return object.set("damaged", true);
    object.set("at", time_text(game.started)).set("started_by", name(game.setup->started_by));
    object.set("stacked", !game.setup->stacked.empty()).set("rules", rules_json(game.setup->rules));
    return show_seed ? object.set("seed", game.setup->seed) : object;
}

void print_game(const GameSummary& game, bool show_seed) {
    if (!game.setup) {
        say("Game {}: {}", number(game.game),
            paint(Ink::bad, "its first event is damaged; `blackjack verify` tells more"));
        return;
    }
    say("{}, started {} by {}", game_heading(game.game, *game.setup), time_text(game.started),
        name(game.setup->started_by));
    say("  {}: {}{}", count_of(game.tally.rounds(), "round"), tally_text(game.tally, game.setup->rules),
        game.open ? paint(Ink::note, fmt::format("; round {} is open", game.last_round())) : "");
    say("  {}", paint(Ink::faint, show_seed ? "seed " + quote(game.setup->seed) : "seed hidden while a round is open"));
}

}  // namespace

Status run_games(const Options& options) {
    const Database database = Database::open_to_read(options.db);
    const auto games = chosen_games(database, options.game);
    std::vector<JsonObject> listed;
    for (const GameId id : games) {
        const GameSummary game = database.summary(id);
        const bool show_seed = !game.open || options.all_cards;  // the seed gives away the hole card
        if (options.json) {
            listed.push_back(game_json(game, show_seed));
        } else {
            print_game(game, show_seed);
        }
    }
    if (options.json) say("{}", JsonObject().set("games", listed).text());
    if (!options.json && games.empty()) say("No games yet: `blackjack play` records one.");
    return Status::fine;
}

}  // namespace blackjack
