#include <blackjack/transfer.hpp>

#include <blackjack/text.hpp>
#include <blackjack/system.hpp>
#include "tools/cli/commands.hpp"
#include "tools/cli/reports.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/views.hpp"

namespace blackjack {
namespace {

void report_faults(const Report& report, const Options& options) {
    const std::string file = display_name(options.operands.front());
    if (options.json) {
        say("{}", failed_import_json(report));
    } else {
        for (const Fault& fault : report.faults) print_fault(fault, file);
    }
    const Fault& first = report.faults.front();
    if (first.check == Check::receipt) {
        warn(fmt::format("{} has another history of this game; nothing was imported: keep both as evidence",
                         display_name(options.db)));
    } else if (first.game) {
        warn(fmt::format("{} has this game, but damaged ({}); nothing was imported: name another --db",
                         display_name(options.db), fault_text(first)));
    } else {
        warn(fmt::format("{}:{}: {}; nothing was imported", file, first.line, first.message));
    }
}

void report_success(const Imported& imported, const Options& options) {
    if (!imported.damaged_twin.empty())
        warn(with_advice_on_damage("the log is stored anew, beside a damaged copy: " + imported.damaged_twin));
    if (options.json) {
        say("{}", import_json(imported));
        return;
    }
    if (imported.events_added == 0) {
        say("Game {} already holds this whole log; nothing was added.", number(imported.game));
    } else {
        say("{} game {}: {}, {}.", imported.is_new ? "Imported as" : "Added to", number(imported.game),
            count_of(imported.rounds_added, "round"), count_of(imported.events_added, "event"));
    }
    if (!imported.was_sealed) say("The log was unsealed; the stored game is sealed.");
    if (imported.dropped_open_round) say("The log's open round was left out, because the house has not signed it.");
    say("Receipt: {}", signed_receipt_text(imported.receipt));
}

}  // namespace

Status run_import(const Options& options) {
    finish_even_if_output_closes();
    const auto result = import_log(options.operands.front(), options.db, end_in_order_on_interrupts);
    if (const auto* report = std::get_if<Report>(&result)) {
        report_faults(*report, options);
        return Status::fault;
    }
    report_success(std::get<Imported>(result), options);
    return Status::fine;
}

}  // namespace blackjack
