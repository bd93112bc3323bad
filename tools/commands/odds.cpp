#include "engine/analysis/odds/odds.hpp"

#include "blackjack/error.hpp"
#include "engine/rules/hand_rules.hpp"
#include "engine/rules/keys.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/analysis_reports.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

void print_round_value(const Rules& rules, bool json) {
    const double value = round_value(rules);
    if (json) {
        say("{}", round_value_json(value));
    } else {
        say("Under {}, a round off a full shoe is worth {} per unit staked ({:+.3f}%), with best play and no "
            "insurance.",
            rules_text(rules), paint(Ink::bold, fmt::format("{:+.6f}", value)), 100 * value);
    }
}

}  // namespace

Status run_odds(const Options& options) {
    const Rules rules = options.chosen_rules();
    if (!options.hand && !options.dealer && !options.seen) {
        print_round_value(rules, options.json);
        return Status::fine;
    }
    if (!options.hand || !options.dealer) throw Error(R"(a decision needs both sides, as in --hand "T 6" --dealer T)");
    const PlayerView view = view_of_named_cards(rules, parse_cards(*options.hand), parse_cards(*options.dealer),
                                                parse_cards(options.seen.value_or("")));
    const ActionValues values = make_solver(rules)->values(view);
    if (options.json) {
        say("{}", action_values_json(values));
    } else {
        say("Under {}, {} against {}, per unit staked:", rules_text(rules),
            player_standing_text(rules, view.hand(), false),
            view.dealer.size() == 1 ? std::string(label(view.dealer[0].rank())) : total_text(view.dealer.total()));
        print_values(values);
        if (!rules.hole_card && may_make_natural(view.dealer[0]))
            say("{}", paint(Ink::faint, "There is no hole card, so these include the chance of a dealer's natural."));
    }
    return Status::fine;
}

}  // namespace blackjack
