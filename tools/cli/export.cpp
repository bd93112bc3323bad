#include <future>
#include <variant>

#include "blackjack/error.hpp"
#include "store/exchange/hands/hands_csv.hpp"
#include "store/record/event_json.hpp"
#include "store/rounds/excerpt.hpp"
#include "tools/cli/commands.hpp"
#include "tools/terminal/damage.hpp"
#include "tools/cli/output.hpp"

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

}  // namespace blackjack
