#include "blackjack/error.hpp"
#include "engine/text/time.hpp"
#include "store/rounds/tally_text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/terminal/damage.hpp"
#include "tools/cli/output.hpp"
#include "tools/terminal/stepper.hpp"
#include "tools/cli/views.hpp"

namespace blackjack {
namespace {

void tell_round(const CheckedRound& checked, Secrets secrets) {
    const Round& round = checked.as_found();
    if (round.number > 0) say("{}  {}", round_heading(round.number), paint(Ink::faint, time_text(round.started())));
    if (!checked.is_sound()) say("        {}", damage_banner(checked));
    if (checked.awaits_disclosure()) say("        {}", paint(Ink::note, unproved_cards));
    for (const std::string& line : event_lines(round, secrets)) say("{}", line);
    if (checked.is_sound() && round.after.table.open)
        say("{}", paint(Ink::note, "        The round is open: it is the player's turn."));
}

void print_json(const Round& round, Secrets secrets) {
    for (const Record& record : round.records) {
        if (record.unreadable.empty()) say("{}", secrets.shown_line(record, round));
    }
}

}  // namespace

Status run_replay(const Options& options) {
    if (options.step && options.json) throw Error("--step is for a person and --json for a program: give one");
    const Game game = options.chosen_file().game(options.game);
    const Setup& setup = game.setup();  // every event is told by the rules, so without them none can be
    const Secrets secrets(options.sight(), game.is_open());
    const auto only = options.round ? std::optional(game.round(*options.round)) : std::nullopt;
    note_if_unsealed(game);

    DamageNotes damage;
    if (options.step) {
        for (const std::string& seen : step_through(game, options.round.value_or(1), secrets)) damage.note(seen);
        return damage.any() ? Status::fault : Status::fine;
    }

    // A damaged round is still told, since that is what an auditor wants to see.
    Tally tally;
    const auto print = [&](const CheckedRound& round) {
        damage.note(round.damage());
        if (options.json) {
            print_json(round.as_found(), secrets);
        } else {
            tell_round(round, secrets);
        }
        if (round.is_sound() && round.sound().finished()) tally.add(round.sound().after.table.net());
    };
    if (!options.json) say("{}", game_heading(game.id(), setup));
    if (only) {
        print(*only);
    } else {
        for (RoundReader rounds = game.rounds(); const CheckedRound* round = rounds.next();) print(*round);
        if (!options.json)
            say("\nIn all: {}",
                damage.any() ? paint(Ink::bad, "not known, because of the damage") : tally_text(tally, setup.rules));
    }
    return damage.any() ? Status::fault : Status::fine;
}

}  // namespace blackjack
