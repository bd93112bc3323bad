#include <blackjack/planning.hpp>
#include <fmt/format.h>

namespace blackjack {

std::string risk_text(double risk) { return risk < 1e-5 ? "under 0.001%" : fmt::format("{:.3g}%", 100 * risk); }

std::string verdict_text(const TriedPlan& tried, const PlanRequest& request) {
    const Estimate win = win_of(tried.totals);
    if (tried.best.outlook == BestPlan::Outlook::unbeatable && win.low <= 0) {
        if (!request.rules.betting)
            return "This game cannot be beaten with this count: its rules have no betting, so every bet is one chip.";
        const std::string others = request.bets.least == request.bets.most
                                       ? ""
                                       : fmt::format(
                                             " The best of them would still lose about {:.2f} chips in 100 rounds, so "
                                             "the plan bets the least.",
                                             -100 * tried.best.best_win);
        return "This game cannot be beaten with this count and these bets." + others;
    }
    if (win.high < 0) return "This plan loses: at these bets the game can be beaten only just, if at all.";
    if (win.low <= 0) return "It is too close to tell whether this game can be beaten: more rounds would say.";
    std::string text = fmt::format("This plan wins about {:.2f} chips in 100 rounds.", 100 * win.value);
    if (const auto bankroll = request.bets.bankroll)
        text += fmt::format(" Its risk of ruin is {}.",
                            risk_text(risk_of_ruin(tried.totals, tried.best.bets, in_chips(*bankroll)).value));
    if (tried.best.outlook == BestPlan::Outlook::too_risky)
        text += fmt::format(" No bets surely keep the risk within {} on this bankroll: these are the safest.",
                            risk_text(*request.bets.risk));
    return text;
}

}  // namespace blackjack
