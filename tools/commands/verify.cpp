#include "blackjack/verify.hpp"

#include <algorithm>

#include "engine/text/text.hpp"
#include "store/log/log_reader.hpp"
#include "store/rounds/auditor.hpp"
#include "store/sqlite/queries.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

std::string verdict(Check check, const GameReport& game, const Report& report) {
    const auto faults = std::ranges::count_if(report.faults, [&](const Fault& fault) {
        return fault.check == check && fault.game.value_or(game.game) == game.game;
    });
    if (faults > 0) return paint(Ink::bad, "FAILED") + ", " + count_of(faults, "fault");
    if (check == Check::chain && !game.sealed) return paint(Ink::note, "unsealed") + ": the log has no seals to check";
    if (check == Check::cards && !game.all_cards_checked)
        return paint(Ink::note, "incomplete") + ": not checked past a fault in the play";
    const std::string ok = paint(Ink::good, "ok") + ": ";
    if (check == Check::chain) return ok + "every seal matches its events";
    if (check == Check::rules) return ok + "all play and payouts follow the rules";
    return ok + (game.stacked ? "every card is as stacked, then as the seed gives it"
                              : "every card is the one the seed gives");
}

void print_report(const Report& report, std::string_view file) {
    for (const GameReport& game : report.games) {
        say("{}, {}{}{}",
            paint(Ink::bold, fmt::format("Game {}: {}", number(game.game), count_of(game.rounds, "round"))),
            count_of(game.events, "event"), game.open ? paint(Ink::note, ", and one round open") : "",
            game.stacked ? paint(Ink::note, " (stacked)") : "");
        for (const Check check : {Check::chain, Check::cards, Check::rules})
            say("  {:<8}{}", name(check), verdict(check, game, report));
        if (game.receipt) say("  receipt {}", receipt_text(*game.receipt));
        if (game.origin)
            say("  It is an excerpt, sealed afresh, that claims to be round {} of a game with the receipt\n          "
                "{}",
                game.origin->round, game.origin->receipt);
        if (game.holds_receipt) say("  {}", paint(Ink::good, "The receipt you gave holds for this game."));
    }
    for (const Fault& fault : report.faults) print_fault(fault, file);
    say("{}", report.ok()
                  ? paint(Ink::good, "Verified.")
                  : paint(Ink::bad, fmt::format("NOT verified: {}.", count_of(std::ssize(report.faults), "fault"))));
}

JsonObject report_json(const Report& report) {
    std::vector<JsonObject> games;
    for (const GameReport& game : report.games) {
        JsonObject& object = games.emplace_back().set("game", number(game.game)).set("rounds", game.rounds);
        if (game.receipt) object.set("receipt", receipt_text(*game.receipt));
        if (game.open) object.set("open", true);
        if (game.stacked) object.set("stacked", true);
        if (!game.sealed) object.set("unsealed", true);
        if (game.holds_receipt) object.set("holds_receipt", true);
    }
    std::vector<JsonObject> faults;
    std::ranges::transform(report.faults, std::back_inserter(faults), fault_json);
    return JsonObject().set("ok", report.ok()).set("games", games).set("faults", faults);
}

Report audit(const std::string& file, const Options& options) {
    const auto receipt = options.receipt ? std::optional(parse_receipt(*options.receipt)) : std::nullopt;
    if (!options.operands.empty() && !is_database_file(file)) {
        LogReader log(file);
        return verify_log(log, receipt);
    }
    try {
        return verify(Database::open_to_read(file), {options.game, receipt});
    } catch (const Damage& damage) {
        return {.faults = {{.message = damage.what()}}};
    }
}

}  // namespace

Status run_verify(const Options& options) {
    finish_even_if_output_closes();
    const std::string& file = options.operands.empty() ? options.db : options.operands.front();
    const Report report = audit(file, options);
    if (options.json) {
        say("{}", report_json(report).text());
    } else {
        print_report(report, display_name(file));
    }
    return report.ok() ? Status::fine : Status::fault;
}

}  // namespace blackjack
