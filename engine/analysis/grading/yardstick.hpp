// What decisions are held to.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "engine/analysis/charts/plan.hpp"

namespace blackjack {

/// Copies share the plans that any of them has worked out, and threads may share a copy.
class Yardstick {
public:
    /// `perfect` is the best action for the cards seen, which no person can follow.
    enum class Kind : std::uint8_t { basic, perfect, own };
    using PlanMaker = std::function<Plan(const Rules&)>;

    /// Basic strategy.
    Yardstick();
    static Yardstick perfect() { return {Kind::perfect, "perfect", nullptr}; }
    static Yardstick own(std::string name, PlanMaker make_plan) {
        return {Kind::own, std::move(name), std::move(make_plan)};
    }

    Kind kind() const { return kind_; }
    /// As a person would ask for it: "basic", "perfect", "hi-lo", "mine.csv"
    const std::string& name() const { return name_; }

    /// Null for `perfect`. Throws Error if a chart or a plan does not suit these rules.
    std::shared_ptr<const Plan> plan_for(const Rules& rules) const;
    /// The value of a round off a full shoe to a player who makes no mistake. It is that of best play, except under a
    /// chart of one's own, which may be far from the best.
    double value_of_round(const Rules& rules) const;

private:
    struct Plans;
    Yardstick(Kind kind, std::string name, PlanMaker make_plan);

    Kind kind_;
    std::string name_;
    PlanMaker make_plan_;
    std::shared_ptr<Plans> plans_;
};

}  // namespace blackjack
