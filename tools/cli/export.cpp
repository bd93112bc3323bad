#include <blackjack/transfer.hpp>

#include "cli/commands.hpp"

namespace blackjack {
namespace {

void write_cards(const Round& round, std::string_view seed) {
    for (const TableRow& row : card_rows(round, seed)) write_output(csv_line(row));
}

void export_round(const Game& game, const CheckedRound& round, OutputFormat format, DamageNotes& damage) {
    const std::string log = excerpt_log(game, round);  // refuses an open round in either format
    if (format == OutputFormat::csv) {
        const Round& sound = round.sound();
        write_output(csv_header(sample_card_row(game.setup().rules)));
        write_cards(sound, "excerpt");
    } else {
        write_output(log);
    }
    damage.note(round.damage());
    note_if_unproved(round);
}

/// A damaged game is written whole, as evidence: its seals go with it, and show the damage to whoever verifies it.
void export_log(const GameFile& file, const Game& game, DamageNotes& damage) try {
    for (RoundReader rounds = file.rounds_of(game.id(), watch()); const CheckedRound* round = rounds.next();) {
        damage.note(round->damage());
        std::string lines;
        for (const Record& record : round->as_found().records) lines.append(game.line_of(record)).push_back('\n');
        write_output(lines);
    }
} catch (const Damage& broken_file) {
    damage.note(broken_file.what());
}

/// CSV has no seals with which to show a change later, so it leaves damaged rounds out.
void export_csv(const Game& game, std::string_view seed, DamageNotes& damage) {
    write_output(csv_header(sample_card_row(game.setup().rules)));
    for (RoundReader rounds = game.rounds(watch()); const CheckedRound* round = rounds.next();) {
        damage.note(round->damage());
        if (round->is_sound() && round->sound().finished()) write_cards(round->sound(), seed);
        if (round->number() == game.last_round()) note_if_unproved(*round);
    }
}

void warn_of_seed(const Game& game) {
    if (game.is_fair()) return;
    flush_output();
    warn(
        "this export holds the game's seed, which gives away every card to come; --round N writes one round without "
        "it");
}

Status export_table(const ExportFlags& flags) {
    const auto kind = from_name<TableKind>(lower_case(*flags.table));
    if (!kind) throw Error(fmt::format("unknown table {}: use {}", quote(*flags.table), one_of(Names<TableKind>::all)));
    if (flags.grade && kind != TableKind::decisions)
        throw Error("--grade values each action, so it needs --table decisions");
    flags.require_one_game_for_round();

    const GameFile file = flags.chosen_file();
    const std::vector<GameId> games = flags.all_games ? file.games() : std::vector{file.game(flags.game).id()};
    const auto only = flags.round ? std::optional(file.game(games.front()).round(*flags.round)) : std::nullopt;
    const bool as_json = flags.format == OutputFormat::usual;
    TableMaker maker(*kind, flags.grade ? std::optional(flags.chosen_yardstick()) : std::nullopt);
    if (!as_json) write_output(csv_header(maker.sample_row()));

    DamageNotes damage;
    const auto write_rows = [&](GameId game, const CheckedRound& round) {
        damage.note(round.damage());
        for (const TableRow& row : maker.rows_of(game, round)) write_output(as_json ? json_line(row) : csv_line(row));
    };
    if (only) write_rows(games.front(), *only);
    if (!only) file.for_each_round(games, watch(), write_rows);
    if (flags.all_games) damage.note(file.faults());
    return damage.status();
}

}  // namespace

Status run_export(const ExportFlags& flags) {
    if (flags.tests) return export_tests(flags);
    if (flags.json) throw Error("--json is for --tests: a log is JSON already, and a table takes --format jsonl");
    if (!flags.operands.empty())
        throw Error(fmt::format("{} is not expected: a FILE or a query goes with --tests, and --db names the database",
                                quote(flags.operands.front())));
    if (flags.against && !flags.grade)
        throw Error("--against is for grades: add --table decisions --grade, or leave it out");
    if (flags.all_cards && (flags.format != OutputFormat::csv || flags.table || flags.round))
        throw Error("--all-cards puts the seed into a whole game's --format csv: leave it out here");
    if (flags.table) return export_table(flags);
    if (flags.grade || flags.all_games)
        throw Error("--grade and --game all are for tables: add --table, or leave them out");
    const GameFile file = flags.chosen_file();
    const Game game = file.game(flags.game);
    DamageNotes damage;
    if (flags.round) {
        export_round(game, game.round(*flags.round), flags.format.value_or(OutputFormat::usual), damage);
        return damage.status();
    }
    if (flags.format == OutputFormat::csv) {
        export_csv(game, flags.all_cards ? game.setup().seed : "", damage);
    } else {
        export_log(file, game, damage);
        warn_of_seed(game);
    }
    return damage.status();
}

}  // namespace blackjack
