#include "engine/analysis/grading/yardstick.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include <blackjack/odds.hpp>

namespace blackjack {

struct Yardstick::Plans {
    using Entry = std::pair<Rules, std::shared_ptr<const Plan>>;

    std::mutex mutex;
    std::vector<Entry> made;
};

Yardstick::Yardstick() : Yardstick(Kind::basic, "basic", [](const Rules& rules) { return Plan{best_chart(rules)}; }) {}

Yardstick::Yardstick(Kind kind, std::string name, PlanMaker make_plan)
    : kind_(kind), name_(std::move(name)), make_plan_(std::move(make_plan)), plans_(std::make_shared<Plans>()) {}

std::shared_ptr<const Plan> Yardstick::plan_for(const Rules& rules) const {
    if (kind_ == Kind::perfect) return nullptr;
    // A plan takes as long as a thousand grades, so tables that differ only in what no decision hangs on share one.
    Rules table = rules;
    table.boxes = 1;
    table.penetration = Rules().penetration;
    const std::scoped_lock lock(plans_->mutex);
    const auto known = std::ranges::find(plans_->made, table, &Plans::Entry::first);
    if (known != plans_->made.end()) return known->second;
    return plans_->made.emplace_back(table, std::make_shared<const Plan>(make_plan_(rules))).second;
}

double Yardstick::value_of_round(const Rules& rules) const {
    if (kind_ != Kind::own) return round_value(rules);
    return round_value(rules, shoe_without(rules, {}), plan_for(rules)->chart.as_play());
}

}  // namespace blackjack
