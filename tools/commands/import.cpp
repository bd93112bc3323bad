#include "store/rounds/import.hpp"

#include <algorithm>

#include "engine/text/text.hpp"
#include "store/system/line_reader.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

void report_faults(const Report& report, const Options& options) {
    const std::string file = display_name(options.operands.front());
    if (options.json) {
        std::vector<JsonObject> faults;
        std::ranges::transform(report.faults, std::back_inserter(faults), fault_json);
        say("{}", JsonObject().set("ok", false).set("faults", faults).text());
    } else {
        for (const Fault& fault : report.faults) print_fault(fault, file);
    }
    warn(fmt::format("{}:{}: {}; nothing was imported", file, report.faults.front().line,
                     report.faults.front().message));
}

void report_success(const Imported& imported, const Options& options) {
    if (options.json) {
        JsonObject object = JsonObject().set("ok", true).set("game", number(imported.game)).set("new", imported.is_new);
        object.set("rounds_added", imported.rounds_added).set("events_added", imported.events_added);
        if (!imported.was_sealed) object.set("unsealed", true);
        say("{}", object.set("receipt", receipt_text(imported.receipt)).text());
        return;
    }
    if (imported.events_added == 0) {
        say("Game {} already holds this whole log; nothing was added.", number(imported.game));
    } else {
        say("{} game {}: {}, {}.", imported.is_new ? "Imported as" : "Added to", number(imported.game),
            count_of(imported.rounds_added, "round"), count_of(imported.events_added, "event"));
    }
    if (!imported.was_sealed) say("The log was unsealed; the stored game is sealed.");
    say("Receipt: {}", receipt_text(imported.receipt));
}

}  // namespace

Status run_import(const Options& options) {
    finish_even_if_output_closes();
    const auto result = import_log(options.operands.front(), options.db);
    if (const auto* report = std::get_if<Report>(&result)) {
        report_faults(*report, options);
        return Status::fault;
    }
    report_success(std::get<Imported>(result), options);
    return Status::fine;
}

}  // namespace blackjack
