#include "store/audit/backup.hpp"

#include <algorithm>

#include <blackjack/text.hpp>
#include "store/audit/verify.hpp"
#include "tools/cli/commands.hpp"
#include "tools/json/record_reports.hpp"
#include "tools/terminal/damage.hpp"
#include "tools/cli/output.hpp"
#include "tools/terminal/signals.hpp"

namespace blackjack {
namespace {

Report back_up_in_order(const Options& options, OutputFile& backup) {
    end_in_order_on_interrupts();
    try {
        return without_secrets(back_up(options.db, backup), Sight::automatic);
    } catch (const Interrupted&) {
        throw Error("stopped, so no backup was made");
    }
}

std::string summary_of(const Report& report, const Options& options) {
    std::int64_t rounds = 0;
    for (const GameReport& game : report.games) rounds += game.rounds;
    std::string summary =
        fmt::format("Copied {} and {} from {}, and verified the copy", count_of(std::ssize(report.games), "game"),
                    count_of(rounds, "round"), display_name(options.db));
    if (std::ranges::any_of(report.games, [](const GameReport& game) { return game.undisclosed_shoe.has_value(); }))
        summary += ", but for the cards of any shoe that is not yet disclosed";
    if (std::ranges::any_of(report.games, [](const GameReport& game) { return game.house.has_value(); }))
        summary += ".\nNever resume a fair game from a copy: it would deal known cards again";
    return summary + ".";
}

}  // namespace

Status run_backup(const Options& options) {
    finish_even_if_output_closes();
    OutputFile backup = backup_file(options.operands.front(), options.db);
    if (options.json && backup.is_standard_output())
        throw Error("the copy goes to standard output, so there is no room for --json");
    const Report report = back_up_in_order(options, backup);
    if (options.json) print_verify_json(report);
    if (!report.ok()) {
        warn(with_advice_on_damage(fmt::format("{} is damaged ({}), so no backup was made", display_name(options.db),
                                               fault_text(report.faults.front()))));
        return Status::fault;
    }
    if (!options.json && !backup.is_standard_output()) say("{}", summary_of(report, options));
    return Status::fine;
}

}  // namespace blackjack
