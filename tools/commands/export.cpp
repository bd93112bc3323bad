#include "store/exchange/hands_file.hpp"
#include "store/format/event_json.hpp"
#include "store/rounds/excerpt.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

void export_round(const Round& round, const GameSummary& game, OutputFormat format) {
    const std::string log = excerpt_log(round, game.started);  // refuses an open round in either format
    write_output(format == OutputFormat::csv ? hands_header() + hands_line(round, "excerpt") : log);
}

void export_game(const Database& database, const GameSummary& game, OutputFormat format) {
    if (format == OutputFormat::csv) write_output(hands_header());
    RoundReader rounds(database.read(game.game));
    while (const Round* round = rounds.next()) {
        round->require_readable();
        if (format == OutputFormat::usual) {
            for (const Record& record : round->records) write_output(log_line(record) + "\n");
        } else if (round->finished()) {
            round->require_intact();  // CSV has no seals with which to show a change later
            write_output(hands_line(*round, game.setup ? game.setup->seed : ""));
        }
    }
    flush_output();
    warn(
        "this export holds the game's seed, which gives away every card to come; --round N writes one round without "
        "it");
}

}  // namespace

Status run_export(const Options& options) {
    const Database database = Database::open_to_read(options.db);
    const GameSummary game = chosen_game(database, options.game);
    if (options.round) {
        export_round(read_round(database, game, *options.round), game, options.format);
    } else {
        export_game(database, game, options.format);
    }
    return Status::fine;
}

}  // namespace blackjack
