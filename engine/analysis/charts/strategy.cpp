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

void Strategy::keep_to_box(BoxNumber box, const Rules& rules) {
    own_box_ = box;
    neighbours_chart_ = identity_ == StartedBy::basic ? chart_ : best_chart(rules);
}

Strategy Strategy::clone() const {
    Strategy copy(identity_, chart_);
    copy.own_box_ = own_box_;
    copy.neighbours_chart_ = neighbours_chart_;
    return copy;
}

Action Strategy::choose(const PlayerView& view) {
    if (own_box_ && view.box != own_box_) return neighbours_chart_->choose(view);
    if (chart_) return chart_->choose(view);
    if (!solver_) solver_ = make_solver(view.rules);
    if (view.hand().size() == 2) solver_->trim();
    return solver_->values(view).best();
}

}  // namespace blackjack
