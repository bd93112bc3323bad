#include <blackjack/play_rules.hpp>

#include "cli/commands.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

void print_round_value(const OddsFlags& flags, const Rules& rules, const std::vector<CardPattern>& seen,
                       const FixedPlay& play) {
    const Unseen shoe = shoe_without(rules, seen);
    const double value = round_value(rules, shoe, play, watch());
    const auto best = play ? std::optional(round_value(rules, shoe, nullptr, watch())) : std::nullopt;
    if (flags.json) {
        say(Json::object({{"ev", value}, {"best_ev", best}}));
        return;
    }
    say("Under {}, a round off {} is worth {} per chip staked ({}%), {} and no insurance.", rules_text(rules),
        seen.empty() ? "a full shoe"
                     : fmt::format("a shoe without {}",
                                   seen.size() == 1 ? "that card" : "those " + count_of(std::ssize(seen), "card")),
        paint(Ink::bold, signed_text(value, 6)), signed_text(100 * value, 3),
        play ? "with the chart " + quote(*flags.strategy) : "with best play");
    if (best)
        say("Best play is worth {}, so the chart gives up {:.3f}%.", signed_text(*best, 6),
            std::max(100 * (*best - value), 0.0));
}

}  // namespace

Status run_odds(const OddsFlags& flags) {
    const Rules rules = flags.chosen_rules();
    const std::vector<CardPattern> seen = parse_cards(flags.seen.value_or(""));
    const bool has_chart = flags.strategy && lower_case(*flags.strategy) != "perfect";
    const auto chart =
        has_chart ? std::optional(choose_chart(*flags.strategy, rules, {}, watch()).chart) : std::nullopt;
    const FixedPlay play = chart ? chart->as_play() : nullptr;
    if (!flags.hand && !flags.dealer) {
        print_round_value(flags, rules, seen, play);
        return Status::fine;
    }
    if (!flags.hand || !flags.dealer) throw Error(R"(a decision needs both sides, as in --hand "T 6" --dealer T)");
    const PlayerView view = view_of_named_cards(rules, parse_cards(*flags.hand), parse_cards(*flags.dealer), seen);
    const ActionValues values = make_solver(rules, play)->values(view);
    const auto chosen = chart ? std::optional(chart->choose(view)) : std::nullopt;
    if (flags.json) {
        say(values_json(values).add({{"chosen", chosen}}));
    } else {
        say("Under {}, {} against {}, per chip staked:", rules_text(rules),
            player_standing_text(rules, view.hand(), false),
            view.dealer.size() == 1 ? std::string(label(view.dealer[0].rank())) : total_text(view.dealer.total()));
        print_values(values);
        if (chosen) say("The chart says {}. These values are for playing by it afterwards.", name(*chosen));
        if (!dealer_looks(rules, view.dealer[0]) && may_make_natural(view.dealer[0]))
            say("{}", paint(Ink::faint,
                            fmt::format("{}, so these include the chance of a dealer's blackjack.",
                                        rules.hole_card ? "The dealer has not looked" : "There is no hole card")));
    }
    return Status::fine;
}

}  // namespace blackjack
