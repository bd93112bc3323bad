// Results as JSON, for the programs that show the same ones. Each is an object, and docs/json.md lists its keys.
#pragma once

#include <blackjack/conform.hpp>
#include <blackjack/json.hpp>
#include <blackjack/planning.hpp>
#include <blackjack/verify.hpp>

namespace blackjack {

Json receipt_json(const Receipt& receipt);
Json tally_json(const Tally& tally);
Json fault_json(const Fault& fault);
Json report_json(const Report& report);
Json findings_json(const ConformFindings& findings);

Json values_json(const ActionValues& values);
Json chart_json(const Chart& chart);

/// What a risk of ruin is worked out for.
struct Funds {
    std::optional<Money> bankroll{};
    std::optional<std::int64_t> trip{};  ///< In rounds.
};

Json totals_json(const Totals& totals, const std::string& seed, const BetRamp& bets, const Funds& funds);
Json plan_json(const TriedPlan& tried, const CountQuality& quality, const PlanRequest& request);

}  // namespace blackjack
