#include <future>
#include <variant>
#include "blackjack/error.hpp"
#include <blackjack/files.hpp>
#include "store/record/event_json.hpp"
#include <blackjack/transfer.hpp>
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"
#include <fmt/ranges.h>
#include <blackjack/text.hpp>
#include <blackjack/report.hpp>

namespace blackjack {
namespace {

std::string csv_rows(const Round& round, std::string_view seed) {
    const Table& table = round.after.table;
    std::string rows;
    for (const BoxView box : table.staked_boxes())
        rows += hands_line(round.number, round.started(), table, box, round.action_letters(box.number), seed);
    return rows;
}

void export_round(const Game& game, const CheckedRound& round, OutputFormat format, DamageNotes& damage) {
    const std::string log = excerpt_log(game, round);  // refuses an open round in either format
    write_output(format == OutputFormat::csv ? hands_header(game.setup().rules) + csv_rows(round.sound(), "excerpt")
                                             : log);
    damage.note(round.damage());
    note_if_unproved(round);
}

/// Turns records into lines on a second thread, while the first reads and checks the next.
class LogPrinter {
public:
    using Entry = std::variant<Record, std::string>;

    void add(Entry entry) {
        constexpr std::size_t entries_at_once = 4096;
        waiting_.push_back(std::move(entry));
        if (waiting_.size() == entries_at_once) pass_on();
    }

    void finish() {
        pass_on();
        write_output(under_way_.get());
    }

private:
    static std::string lines_of(const std::vector<Entry>& entries) {
        std::string lines;
        for (const Entry& entry : entries) {
            if (const auto* record = std::get_if<Record>(&entry)) {
                append_log_line(lines, *record);
            } else {
                lines += std::get<std::string>(entry);
            }
            lines += '\n';
        }
        return lines;
    }

    void pass_on() {
        if (under_way_.valid()) write_output(under_way_.get());
        handed_over_.swap(waiting_);
        waiting_.clear();
        under_way_ = std::async(std::launch::async, lines_of, std::cref(handed_over_));
    }

    std::vector<Entry> waiting_;
    std::vector<Entry> handed_over_;
    std::future<std::string> under_way_;
};

/// A damaged game is written whole, as evidence: its seals go with it, and show the damage to whoever verifies it.
void export_log(const Game& game, DamageNotes& damage) {
    LogPrinter printer;
    try {
        for (RoundReader rounds = game.rounds(); const CheckedRound* round = rounds.next();) {
            damage.note(round->damage());
            for (const Record& record : round->as_found().records)
                printer.add(record.unreadable.empty() ? LogPrinter::Entry(record) : game.raw_row(record));
        }
    } catch (const Damage& broken_file) {
        damage.note(broken_file.what());
    }
    printer.finish();
}

/// CSV has no seals with which to show a change later, so it leaves damaged rounds out.
void export_csv(const Game& game, DamageNotes& damage) {
    const std::string& seed = game.setup().seed;
    write_output(hands_header(game.setup().rules));
    for (RoundReader rounds = game.rounds(); const CheckedRound* round = rounds.next();) {
        damage.note(round->damage());
        if (round->is_sound() && round->sound().finished()) write_output(csv_rows(round->sound(), seed));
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

}  // namespace

Status run_export(const Options& options) {
    if (options.against && !options.grade)
        throw Error("--against is for grades: add --table decisions --grade, or leave it out");
    if (options.table) return run_export_table(options);
    if (options.grade || options.all_games)
        throw Error("--grade and --game all are for tables: add --table, or leave them out");
    const Game game = options.chosen_file().game(options.game);
    DamageNotes damage;
    if (options.round) {
        export_round(game, game.round(*options.round), options.format.value_or(OutputFormat::usual), damage);
    } else {
        (options.format == OutputFormat::csv ? export_csv : export_log)(game, damage);
        warn_of_seed(game);
    }
    return damage.any() ? Status::fault : Status::fine;
}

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

Status run_report(const Options& options) {
    const Game game = options.chosen_file().game(options.game);
    const ReportContents contents =
        options.round ? round_contents(game, *options.round) : whole_game_contents(game, options.sight());
    DamageNotes damage;
    for (const Fault& fault : contents.faults) damage.note(fault_text(fault));
    if (!damage.any()) damage.note(contents.other_damage);
    write_output(report_page(contents));
    if (options.round && options.all_cards)
        warn("a round's report never holds the seed: --all-cards is for a whole game");
    return damage.any() ? Status::fault : Status::fine;
}

}  // namespace blackjack
