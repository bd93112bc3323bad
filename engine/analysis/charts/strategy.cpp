#include "engine/analysis/charts/strategy.hpp"

#include "engine/analysis/odds/odds.hpp"

namespace blackjack {

std::optional<Strategy> Strategy::named(std::string_view strategy_name, const Rules& rules) {
    const auto identity = from_name<StartedBy>(strategy_name);
    if (identity == StartedBy::dealer) return Strategy(*identity, dealer_chart(rules.opponent));
    if (identity == StartedBy::basic) return Strategy(*identity, best_chart(rules));
    if (identity == StartedBy::perfect) return Strategy(*identity, std::nullopt);
    return std::nullopt;
}

Action Strategy::choose(const PlayerView& view) {
    if (chart_) return chart_->choose(view);
    if (!solver_) solver_ = make_solver(view.rules);
    if (view.hand().size() == 2) solver_->trim();
    return solver_->values(view).best();
}

}  // namespace blackjack
