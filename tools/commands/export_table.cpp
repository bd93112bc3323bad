#include <fmt/ranges.h>

#include <blackjack/text.hpp>
#include "store/audit/tables.hpp"
#include "store/exchange/hands/hands_csv.hpp"
#include "tools/cli/commands.hpp"
#include "tools/terminal/damage.hpp"
#include "tools/cli/output.hpp"
#include "tools/terminal/progress.hpp"

namespace blackjack {
namespace {

/// No text in a table needs quoting or escapes.
struct CellWriter {
    bool as_json;

    std::string operator()(std::monostate /*empty*/) const { return as_json ? "null" : ""; }
    std::string operator()(bool flag) const { return as_json ? fmt::format("{}", flag) : fmt::to_string(int{flag}); }
    std::string operator()(std::int64_t number) const { return fmt::to_string(number); }
    std::string operator()(double number) const { return fmt::to_string(number + 0.0); }  // never -0
    std::string operator()(Money money) const { return as_json ? fmt::to_string(money.hundredths) : csv_amount(money); }
    std::string operator()(const std::string& text) const { return as_json ? '"' + text + '"' : text; }
};

std::string line_of(const TableRow& row, bool as_json) {
    std::string line;
    for (const auto& [title, value] : row) {
        if (as_json) line.append(line.empty() ? "{\"" : "\"").append(title).append("\":");
        line.append(std::visit(CellWriter{as_json}, value)).push_back(',');
    }
    line.pop_back();
    return line.append(as_json ? "}\n" : "\n");
}

}  // namespace

Status run_export_table(const Options& options) {
    const auto kind = from_name<TableKind>(lower_case(*options.table));
    if (!kind)
        throw Error(fmt::format("unknown table {}: use {}", quote(*options.table), one_of(Names<TableKind>::all)));
    if (options.grade && kind != TableKind::decisions)
        throw Error("--grade values each action, so it needs --table decisions");
    options.require_one_game_for_round();

    const GameFile file = options.chosen_file();
    const std::vector<GameId> games = options.all_games ? file.games() : std::vector{file.game(options.game).id()};
    const auto only = options.round ? std::optional(file.game(games.front()).round(*options.round)) : std::nullopt;
    const bool as_json = options.format == OutputFormat::usual;
    TableMaker maker(*kind, options.grade ? std::optional(options.chosen_yardstick()) : std::nullopt);
    if (!as_json) say("{}", fmt::join(maker.columns(), ","));

    DamageNotes damage;
    const auto write_rows = [&](GameId game, const CheckedRound& round) {
        damage.note(round.damage());
        for (const TableRow& row : maker.rows_of(game, round)) write_output(line_of(row, as_json));
    };
    if (only) write_rows(games.front(), *only);
    Progress progress;
    for (std::size_t done = 0; done < games.size() && !only; ++done) {
        const Seq events = file.events_in(games[done]);
        for (RoundReader rounds = file.rounds_of(games[done], events); const CheckedRound* round = rounds.next();) {
            write_rows(games[done], *round);
            const double share_of_game =
                static_cast<double>(round->as_found().last_seq()) / static_cast<double>(events);
            if (!output_is_terminal())
                progress.show_share((static_cast<double>(done) + share_of_game) / static_cast<double>(games.size()));
        }
    }
    for (const Fault& fault : options.all_games ? file.faults() : std::vector<Fault>()) damage.note(fault_text(fault));
    return damage.any() ? Status::fault : Status::fine;
}

}  // namespace blackjack
