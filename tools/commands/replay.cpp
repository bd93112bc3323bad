#include "blackjack/error.hpp"
#include "blackjack/player_view.hpp"
#include "engine/rules/evolve.hpp"
#include "store/format/event_json.hpp"
#include "store/rounds/tally_text.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/opened_record.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/stepper.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

void print_round(const Round& round, const GameSummary& game, const Options& options) {
    round.require_readable();
    // Round 0 holds the seed, which gives away the hole card of an open round.
    const bool hide = game.open && !round.finished() && !options.all_cards;
    if (options.json) {
        for (const Record& record : round.records) say("{}", hide ? player_line(record) : log_line(record));
        return;
    }
    if (round.number > 0) say("{}  {}", round_heading(round.number), paint(Ink::faint, time_text(round.started())));
    State state = round.before;
    for (const Record& record : round.records) {
        say("{}", event_line(state, hide ? as_player_sees(record.event) : record.event));
        apply(state, record.event);
    }
    if (state.table.open) say("{}", paint(Ink::note, "        The round is open: it is the player's turn."));
}

}  // namespace

Status run_replay(const Options& options) {
    const OpenedRecord record(options);
    const Database& database = record.database();
    const GameSummary game = chosen_game(database, options.game);
    const Setup& setup = setup_of(game);
    if (options.step) {
        if (options.json) throw Error("--step is for a person and --json for a program: give one");
        step_through(database, game, options.round.value_or(1), options.all_cards);
        return Status::fine;
    }
    const auto only = options.round ? std::optional(read_round(database, game, *options.round)) : std::nullopt;
    if (!options.json) say("{}", game_heading(game.game, setup));
    // A changed round is still told, since that is what an auditor wants to see.
    Status status = Status::fine;
    const auto tell_round = [&](const Round& round) {
        print_round(round, game, options);
        if (round.matches_seal()) return;
        warn(fmt::format("round {} does not match its seal; `blackjack verify` tells more", round.number));
        status = Status::fault;
    };
    if (only) {
        tell_round(*only);
        return status;
    }
    RoundReader rounds(read_range(database, game.game, {.last = game.events}));
    while (const Round* round = rounds.next()) tell_round(*round);
    if (!options.json) say("\nIn all: {}", tally_text(game.tally, setup.rules));
    return status;
}

}  // namespace blackjack
