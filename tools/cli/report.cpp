#include <blackjack/report.hpp>

#include "cli/commands.hpp"

namespace blackjack {

Status run_report(const VerifyFlags& flags) {
    const ReportOptions options{flags.round, flags.sight(), flags.chosen_receipt(), flags.box};
    // A log's stray lines are among what a report is there to show.
    const bool is_log = !flags.operands.empty() && !GameFile::is_database(flags.operands.front());
    const GameFile file = is_log ? GameFile::open_log_as_found(flags.operands.front(), watch()) : flags.chosen_file();
    std::optional<GameId> game = flags.game;
    if (const auto holders = options.receipt ? file.games_with(*options.receipt) : std::vector<GameId>();
        !game && !holders.empty())
        game = holders.back();
    const ReportContents contents = report_contents(file, file.game(game), options);
    DamageNotes damage;
    for (const Fault& fault : contents.faults)
        damage.note(fault.line > 0 ? fmt::format("{}:{}: {}", display_name(file.path()), fault.line, message(fault))
                                   : fault_text(fault));
    if (!damage.any()) damage.note(contents.other_damage);
    write_output(report_page(contents));
    if (flags.round && flags.all_cards) warn("a round's report never holds the seed: --all-cards is for a whole game");
    return damage.status();
}

}  // namespace blackjack
