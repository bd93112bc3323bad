#include <blackjack/verify.hpp>

#include "cli/commands.hpp"
#include "cli/views.hpp"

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
    if (check == Check::signature)
        return ok + "every seal is signed by the house" + (game.player ? ", and every move by the player" : "");
    if (check == Check::cards && game.undisclosed_shoe)
        return paint(Ink::note, "not yet proved") +
               fmt::format(": shoe {} is not disclosed{}", *game.undisclosed_shoe,
                           *game.undisclosed_shoe > 1 ? "; every card before it is the one its secret gives" : "");
    if (check == Check::cards && game.house)
        return ok + fmt::format("every card is the one that its {}'s secret and client seed give",
                                game.moves ? "move" : "shoe");
    if (check == Check::rules)
        return ok + "all play and payouts follow the rules" +
               (game.balance ? ", and leave a balance of " + money_text(*game.balance) : "");
    return ok + (game.stacked ? "every card is as stacked, then as the seed gives it"
                              : "every card is the one the seed gives");
}

void print_sentences(std::string_view title, std::span<const std::string_view> sentences) {
    for (const std::string_view sentence : sentences) say("  {:<12}{}", std::exchange(title, ""), sentence);
}

void print_fair_game(const GameReport& game, bool house_was_given) {
    say("  house     {}", hex_text(*game.house));
    if (!house_was_given)
        say("            {}",
            paint(Ink::faint, "This is the record's own word: --house holds it to a key that you knew before."));
    if (game.player) say("  player    {}", hex_text(*game.player));
    constexpr std::size_t most_seeds_told = 5;
    const std::size_t told = std::min(game.client_seeds.size(), most_seeds_told);
    for (const std::string& seed : std::span(game.client_seeds).first(told)) say("  client seed '{}'", printable(seed));
    if (told < game.client_seeds.size()) say("  and more client seeds, which --json lists");
    if (game.shoes_ended_early > 0)
        say("  {} ended early; the record does not say who asked", count_of(game.shoes_ended_early, "shoe"));
    if (!game.moves || !game.fault_counts.empty()) return;
    if (game.moves_with_old_seed > 0)
        say("  {} of {} kept the seed of the move before, so the house could know their cards",
            with_commas(game.moves_with_old_seed), count_of(*game.moves, "move"));
    const Assurance assurance = assurance_by_move(game.player.has_value());
    print_sentences("Proved:", assurance.proved);
    print_sentences("Not proved:", assurance.not_proved);
}

std::string conclusion(const Report& report) {
    if (!report.ok())
        return paint(Ink::bad, fmt::format("NOT verified: {}.", count_of(std::ssize(report.faults), "fault")));
    const auto unproved =
        std::ranges::count_if(report.games, [](const GameReport& game) { return game.undisclosed_shoe.has_value(); });
    if (!std::ranges::all_of(report.games, &GameReport::sealed))
        return paint(Ink::note, "The play and the cards agree, but with no seals nothing shows that the log is whole.");
    if (unproved == 0) return paint(Ink::good, "Verified.");
    return paint(Ink::note, fmt::format("Verified, but the cards of {} are not yet proved.",
                                        count_of(unproved, "undisclosed shoe")));
}

void print_report(const Report& report, std::string_view file, bool house_was_given) {
    for (const GameReport& game : report.games) {
        say("{}, {}{}{}{}",
            paint(Ink::bold, fmt::format("Game {}: {}", number(game.game), count_of(game.rounds, "round"))),
            count_of(game.events, "event"), game.open ? paint(Ink::note, ", and one round open") : "",
            game.stacked ? paint(Ink::note, " (stacked)") : "", label_suffix(game.label));
        const bool has_signatures = game.house || game.fault_counts.contains(Check::signature);
        const int width = has_signatures ? 10 : 8;
        for (const Check check : {Check::chain, Check::cards, Check::rules, Check::signature}) {
            if (check != Check::signature || has_signatures)
                say("  {:<{}}{}", name(check), width, verdict(check, game));
        }
        if (game.receipt) say("  {:<{}}{}", "receipt", width, signed_receipt_text(*game.receipt));
        if (game.house) print_fair_game(game, house_was_given);
        if (game.origin)
            say("  It is an excerpt, sealed afresh, that claims to be round {} of a game with the receipt\n          "
                "{}",
                game.origin->round, game.origin->receipt);
        if (game.holds_receipt) say("  {}", paint(Ink::good, "The receipt you gave holds for this game."));
    }
    for (const Fault& fault : report.faults) print_fault(fault, file);
    say("{}", conclusion(report));
}

}  // namespace

Status run_verify(const VerifyFlags& flags) {
    finish_even_if_output_closes();
    const std::string& file = flags.operands.empty() ? flags.db : flags.operands.front();
    const VerifyOptions wanted{flags.game, flags.chosen_receipt(), flags.chosen_house()};
    const Report report = flags.operands.empty() ? verify_database(file, wanted, flags.sight(), watch())
                                                 : verify_file(file, wanted, flags.sight(), watch());
    if (flags.json) {
        say(report_json(report));
    } else {
        print_report(report, display_name(file), flags.house.has_value());
    }
    return report.ok() ? Status::fine : Status::fault;
}

}  // namespace blackjack
