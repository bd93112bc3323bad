#include "engine/analysis/charts/strategy.hpp"

#include <blackjack/odds.hpp>

namespace blackjack {

std::optional<Strategy> Strategy::named(std::string_view strategy_name, const Rules& rules) {
    const auto identity = from_name<StartedBy>(strategy_name);
    if (identity == StartedBy::dealer) return Strategy(*identity, Plan{dealer_chart(rules.opponent)});
    if (identity == StartedBy::basic) return Strategy(*identity, Plan{best_chart(rules)});
    if (identity == StartedBy::perfect) return Strategy(*identity, std::nullopt);
    return std::nullopt;
}

void Strategy::keep_to_box(BoxNumber box, Chart neighbours) {
    own_box_ = box;
    neighbours_ = Plan{std::move(neighbours)};
}

Strategy Strategy::clone() const {
    Strategy copy(identity_, plan_, bets_);
    copy.own_box_ = own_box_;
    copy.neighbours_ = neighbours_;
    return copy;
}

std::vector<Money> Strategy::stakes(const PlayerView& view) const {
    return stakes_for(view.rules, bets_.at(count(view)), own_box_);
}

Action Strategy::choose(const PlayerView& view) {
    if (own_box_ && view.box != own_box_) return neighbours_->chart.choose(view);
    if (plan_) return plan_->choose(view, count(view));
    if (!solver_) solver_ = make_solver(view.rules);
    if (view.hand().size() == 2) solver_->trim();
    return solver_->values(view).best();
}

std::vector<Money> stakes_for(const Rules& rules, Money bet, std::optional<BoxNumber> own_box) {
    std::vector<Money> stakes(static_cast<std::size_t>(rules.boxes), own_box ? one_chip : bet);
    if (own_box) stakes[static_cast<std::size_t>(*own_box - 1)] = bet;
    return stakes;
}

}  // namespace blackjack
