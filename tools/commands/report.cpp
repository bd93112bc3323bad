#include "store/report/page.hpp"
#include "tools/cli/commands.hpp"
#include "tools/terminal/damage.hpp"
#include "tools/cli/output.hpp"

namespace blackjack {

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
