#include "store/audit/verify.hpp"

#include "engine/text/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/record_reports.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

std::string verdict(Check check, const GameReport& game) {
    if (const auto faults = game.fault_counts.find(check); faults != game.fault_counts.end())
        return paint(Ink::bad, "FAILED") + ", " + count_of(faults->second, "fault");
    if (check == Check::chain && !game.sealed) return paint(Ink::note, "unsealed") + ": the log has no seals to check";
    if (!game.all_events_read) return paint(Ink::note, "incomplete") + ": some events are missing or cannot be read";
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
            say("  {:<8}{}", name(check), verdict(check, game));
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

Report audit(const std::string& file, const Options& options) {
    const auto receipt = options.receipt ? std::optional(parse_receipt(*options.receipt)) : std::nullopt;
    if (!options.operands.empty() && !GameFile::is_database(file)) return verify_log(file, receipt);
    try {
        return without_secrets(verify(Database::open_to_read(file), {options.game, receipt}), options.sight());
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
        print_verify_json(report);
    } else {
        print_report(report, display_name(file));
    }
    return report.ok() ? Status::fine : Status::fault;
}

}  // namespace blackjack
