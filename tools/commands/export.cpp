#include "store/exchange/hands_file.hpp"
#include "store/format/event_json.hpp"
#include "store/rounds/excerpt.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/damage.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

std::string csv_row(const Round& round, std::string_view seed) {
    return hands_line(round.number, round.started(), round.after.table, round.action_letters(), seed);
}

void export_round(const Game& game, const CheckedRound& round, OutputFormat format, DamageNotes& damage) {
    const std::string log = excerpt_log(game, round);  // refuses an open round in either format
    write_output(format == OutputFormat::csv ? hands_header() + csv_row(round.sound(), "excerpt") : log);
    damage.note(round.damage());
}

/// A damaged game is written whole, as evidence: its seals go with it, and show the damage to whoever verifies it.
void export_log(const Game& game, DamageNotes& damage) {
    std::string lines;
    for (RoundReader rounds = game.rounds(); const CheckedRound* round = rounds.next();) {
        damage.note(round->damage());
        lines.clear();
        for (const Record& record : round->as_found().records) {
            if (record.unreadable.empty()) {
                append_log_line(lines, record);
            } else {
                lines += game.raw_row(record);
            }
            lines += '\n';
        }
        write_output(lines);
    }
}

/// CSV has no seals with which to show a change later, so it leaves damaged rounds out.
void export_csv(const Game& game, DamageNotes& damage) {
    const std::string& seed = game.setup().seed;
    write_output(hands_header());
    for (RoundReader rounds = game.rounds(); const CheckedRound* round = rounds.next();) {
        damage.note(round->damage());
        if (round->is_sound() && round->sound().finished()) write_output(csv_row(round->sound(), seed));
    }
}

}  // namespace

Status run_export(const Options& options) {
    const Game game = options.chosen_file().game(options.game);
    DamageNotes damage;
    if (options.round) {
        export_round(game, game.round(*options.round), options.format, damage);
    } else {
        (options.format == OutputFormat::csv ? export_csv : export_log)(game, damage);
        flush_output();
        warn(
            "this export holds the game's seed, which gives away every card to come; --round N writes one round "
            "without "
            "it");
    }
    return damage.any() ? Status::fault : Status::fine;
}

}  // namespace blackjack
