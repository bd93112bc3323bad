#include <blackjack/transfer.hpp>

#include "cli/commands.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

void report_faults(const Report& report, const Flags& flags) {
    const std::string file = display_name(flags.operands.front());
    if (flags.json) {
        say(Json::object({{"ok", false}, {"faults", Json::list(report.faults, fault_json)}}));
    } else {
        for (const Fault& fault : report.faults) print_fault(fault, file);
    }
    const Fault& first = report.faults.front();
    if (first.check() == Check::receipt) {
        warn(fmt::format("{} has another history of this game; nothing was imported: keep both as evidence",
                         display_name(flags.db)));
    } else if (first.game) {
        warn(fmt::format("{} has this game, but damaged ({}); nothing was imported: name another --db",
                         display_name(flags.db), fault_text(first)));
    } else {
        warn(fmt::format("{}:{}: {}; nothing was imported", file, first.line, message(first)));
    }
}

void report_success(const Imported& imported, const Flags& flags) {
    if (imported.damaged_twin)
        warn(with_advice_on_damage("the log is stored anew, beside a damaged copy: " +
                                   damage_text(imported.damaged_twin)));
    if (flags.json) {
        Json report = Json::object({{"ok", true}, {"game", imported.game}, {"new", imported.is_new}});
        report.add({{"rounds_added", imported.rounds_added}, {"events_added", imported.events_added}});
        report.add({{"unsealed", only_if(!imported.was_sealed)},
                    {"dropped_open_round", only_if(imported.dropped_open_round)}});
        say(report.merge(receipt_json(imported.receipt)));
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

Status run_import(const Flags& flags) {
    finish_even_if_output_closes();
    const auto result = import_log(flags.operands.front(), flags.db, watch(), end_in_order_on_interrupts);
    if (const auto* report = std::get_if<Report>(&result)) {
        report_faults(*report, flags);
        return Status::fault;
    }
    report_success(std::get<Imported>(result), flags);
    return Status::fine;
}

}  // namespace blackjack
