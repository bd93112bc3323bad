#include <blackjack/files.hpp>
#include <fmt/format.h>

#include "store/files/charts.hpp"

namespace blackjack {
namespace {

bool is_plan_file(const std::string& name) { return lower_case(name).ends_with(".toml"); }

PlanBets bets_for(const Rules& rules, StrategyUse use) {
    if (!rules.betting || !use.chooses_bets) return PlanBets::unused;
    return use.own_box && rules.boxes > 1 ? PlanBets::may_sit_out : PlanBets::every_round;
}

void require_file(const std::string& name) {
    if (std::error_code unreachable; !std::filesystem::exists(name, unreachable))
        throw Error(fmt::format(
            "unknown strategy {}: use dealer, basic, perfect, a count such as hi-lo, or the file of a chart or a plan",
            quote(name)));
}

Strategy for_all_boxes(const std::string& name_or_file, const Rules& rules, PlanBets bets, const Watch& watch = {}) {
    if (auto named = Strategy::named(lower_case(name_or_file), rules, watch)) return std::move(*named);
    if (const CountSystem* count = count_system_named(name_or_file)) {
        Strategy strategy = best_plan({rules, count->as_usually_played(rules.decks)}, watch).strategy();
        if (bets == PlanBets::unused) strategy.bet_flat(one_chip);
        return strategy;
    }
    if (is_plan_file(name_or_file)) return read_plan_file(name_or_file, rules, bets);
    require_file(name_or_file);
    return {StartedBy::chart, Plan{read_chart_file(name_or_file, rules).chart}};
}

Strategy strategy_to_grade_by(const std::string& name_or_file, const Rules& rules) {
    try {
        return choose_strategy_to_study(name_or_file, rules);
    } catch (const Error& error) {
        const Rules other = preset(rules.opponent == Opponent::dealer ? "duel" : "casino");
        try {
            if (count_system_named(name_or_file) == nullptr || other.opponent == Opponent::rival)
                for_all_boxes(name_or_file, other, PlanBets::unused);
        } catch (const Error&) {
            throw Error(error.what());
        }
        throw Error(Cause::other_opponent, fmt::format("{} is for play against a {}, so it cannot grade a game of {}",
                                                       quote(name_or_file), name(other.opponent), rules_text(rules)));
    }
}

}  // namespace

std::optional<Rules> rules_of_strategy(const std::string& name_or_file) {
    if (count_system_named(name_or_file) != nullptr) return preset(rules_for_counting);
    return is_plan_file(name_or_file) ? std::optional(rules_in_plan_file(name_or_file)) : std::nullopt;
}

Strategy choose_strategy(const std::string& name_or_file, const Rules& rules, StrategyUse use, const Watch& watch) {
    Strategy strategy = for_all_boxes(name_or_file, rules, bets_for(rules, use), watch);
    if (use.own_box)
        strategy.keep_to_box(
            *use.own_box, strategy.identity() == StartedBy::basic ? strategy.plan().value().chart : best_chart(rules));
    return strategy;
}

Strategy choose_strategy_to_study(const std::string& name_or_file, const Rules& rules, const Watch& watch) {
    return for_all_boxes(name_or_file, rules, rules.betting ? PlanBets::may_sit_out : PlanBets::unused, watch);
}

Yardstick choose_yardstick(const std::string& name_or_file) {
    const auto identity = from_name<StartedBy>(lower_case(name_or_file));
    if (identity == StartedBy::basic) return {};
    if (identity == StartedBy::perfect) return Yardstick::perfect();
    if (identity != StartedBy::dealer && count_system_named(name_or_file) == nullptr) require_file(name_or_file);
    return Yardstick::own(name_or_file, std::bind_front(strategy_to_grade_by, name_or_file));
}

ReadChart choose_chart(const std::string& name_or_file, const Rules& rules, const std::filesystem::path& folder,
                       const Watch& watch) {
    if (const auto named = Strategy::named(lower_case(name_or_file), rules, watch)) {
        if (!named->plan()) throw Error("perfect is no chart: it looks at every card that has been seen");
        return {named->plan()->chart};
    }
    if (count_system_named(name_or_file) != nullptr || is_plan_file(name_or_file))
        throw Error(Cause::plan_as_chart, fmt::format("{} is no chart but a counting plan", quote(name_or_file)));
    const std::filesystem::path file = folder / name_or_file;
    if (std::error_code unreachable; !std::filesystem::exists(file, unreachable))
        throw Error(fmt::format("unknown strategy {}: use dealer, basic or a chart's file", quote(file.string())));
    return read_chart_file(file, rules);
}

}  // namespace blackjack
