#include <cmath>

#include <blackjack/grading.hpp>

#include "engine/game/replay.hpp"

namespace blackjack {

struct Yardstick::Plans {
    using Entry = std::pair<Rules, std::shared_ptr<const Strategy>>;

    std::mutex mutex;
    std::vector<Entry> made;
};

Yardstick::Yardstick()
    : Yardstick(Kind::basic, "basic",
                [](const Rules& rules) { return Strategy(StartedBy::basic, Plan{best_chart(rules)}); }) {}

Yardstick::Yardstick(Kind kind, std::string name, StrategyMaker make_strategy)
    : kind_(kind),
      name_(std::move(name)),
      make_strategy_(std::move(make_strategy)),
      plans_(std::make_shared<Plans>()) {}

std::shared_ptr<const Strategy> Yardstick::strategy_for(const Rules& rules) const {
    if (kind_ == Kind::perfect) return nullptr;
    // A plan takes as long as thousands of grades, and the best chart hangs on neither the boxes nor the cut.
    Rules table = rules;
    if (kind_ == Kind::basic) {
        table.boxes = 1;
        table.penetration = Rules().penetration;
    }
    const std::scoped_lock lock(plans_->mutex);
    const auto known = std::ranges::find(plans_->made, table, &Plans::Entry::first);
    if (known != plans_->made.end()) return known->second;
    return plans_->made.emplace_back(table, std::make_shared<const Strategy>(make_strategy_(rules))).second;
}

std::shared_ptr<const Plan> Yardstick::plan_for(const Rules& rules) const {
    const auto strategy = strategy_for(rules);
    return strategy ? std::shared_ptr<const Plan>(strategy, &strategy->plan().value()) : nullptr;
}

double Yardstick::value_of_round(const Rules& rules) const {
    if (kind_ != Kind::own) return round_value(rules);
    return round_value(rules, shoe_without(rules, {}), plan_for(rules)->chart.as_play());
}

namespace {

double share_of(int points, const CardCounts& cards) { return static_cast<double>(cards[points]) / cards.size(); }

/// With as many of this value, beside the others, as is usual. Any that go are discards, so that a refill has them.
Unseen with_usual_share(Unseen unseen, int points, double usual_share) {
    const int others = unseen.shoe.size() - unseen.shoe[points];
    const int wanted = std::max(1, static_cast<int>(std::lround(others * usual_share / (1 - usual_share))));
    const int added = wanted - unseen.shoe[points];
    unseen.shoe.add(points, added);
    if (added < 0) unseen.discards.add(points, -added);
    return unseen;
}

}  // namespace

std::optional<Sway> sway_towards(Action better, Action worse, const PlayerView& view, Solver& solver) {
    const auto gain_with = [&](const Unseen& unseen) {
        PlayerView trial = view;
        trial.unseen = unseen;
        const ActionValues values = solver.values(trial);
        return values[better] - values[worse];
    };
    const Unseen full = full_shoe_without(view.rules, view.hand(), view.dealer);
    if (gain_with(full) > 0) return std::nullopt;

    // Each value is put right in turn, and the one whose putting right leaves the least gain is the cause.
    std::optional<Sway> sway;
    double least_gain = 0;
    for (int points = ace_points; points <= ten_points; ++points) {
        const Sway each{points, share_of(points, view.unseen.shoe), share_of(points, full.shoe)};
        const double gain = gain_with(with_usual_share(view.unseen, points, each.usual_share));
        if (sway && gain >= least_gain) continue;
        sway = each;
        least_gain = gain;
    }
    return sway;
}

namespace {

Grade with_choice(Grade grade, const Event& event) {
    grade.seq = event.seq;
    grade.round = event.round;
    grade.box = event.box;
    grade.chosen = *action_of(event);
    return grade;
}

}  // namespace

Severity severity_of(double shortfall) {
    // Close calls that turn on the cards seen are slight, most wrong cells of a chart are real, and a missed double of
    // 11 or a hit of 18 is gross.
    constexpr double least_real = 0.02;
    constexpr double least_gross = 0.15;
    if (shortfall >= least_gross) return Severity::gross;
    if (shortfall >= least_real) return Severity::real;
    return shortfall > 0 ? Severity::slight : Severity::none;
}

std::optional<BetGrade> grade_bet(const Yardstick& yardstick, const State& before, std::span<const Event> events,
                                  std::optional<BoxNumber> only) {
    const auto start = std::ranges::find(events, Kind::round_start, &Event::kind);
    if (start == events.end() || yardstick.kind() != Yardstick::Kind::own || !before.rules().betting)
        return std::nullopt;
    const auto strategy = yardstick.strategy_for(before.rules());
    if (!strategy->bets_by_count()) return std::nullopt;

    const CountReading count = strategy->plan()->counting->reading(player_view(before));
    Table table{.box_count = before.rules().boxes};
    apply(table, *start);
    const std::vector<Money> bets = stakes_on(table);
    const auto is_graded = [&](std::size_t box) { return only ? std::cmp_equal(box + 1, *only) : bets[box] > Money{}; };
    // Nobody can sit out at a table that is all their own.
    const Money by_plan = std::max(strategy->bets().at(count.count), only && bets.size() > 1 ? Money{} : one_chip);
    std::vector<Money> advised(bets.size());
    for (std::size_t box = 0; box < bets.size(); ++box) advised[box] = is_graded(box) ? by_plan : Money{};
    advised = cut_to_limits(before, advised);

    std::optional<BetGrade> grade;
    for (std::size_t box = 0; box < bets.size(); ++box) {
        if (is_graded(box) && (!grade || grade->is_right())) grade = {start->round, count, bets[box], advised[box]};
    }
    return grade;
}

Solver& RoundGrader::solver_for(const Rules& rules) {
    if (!solver_ || rules_ != rules) {
        rules_ = rules;
        solver_ = make_solver(rules_);
    }
    return *solver_;
}

Grade RoundGrader::advice_in_round(const PlayerView& view) {
    const ActionValues values = solver_for(view.rules).values(view);
    const auto plan = yardstick_.plan_for(view.rules);
    const Action advised = plan ? plan->choose(view, plan->count(view)) : values.best();
    return {.stake = view.stake,
            .hand = view.hand(),
            .opponent = view.dealer,
            .chosen = advised,
            .values = values,
            .advised = advised,
            .advised_by = yardstick_.kind(),
            .unexplained = values.shortfall(advised) > 0 ? std::make_shared<const PlayerView>(view) : nullptr};
}

Grade RoundGrader::advice(const PlayerView& view) {
    solver_for(view.rules).trim();
    return advice_in_round(view);
}

Grade RoundGrader::grade(const PlayerView& view, const Event& event) { return with_choice(advice(view), event); }

std::vector<Grade> RoundGrader::grades(const State& before, std::span<const Event> events,
                                       std::optional<BoxNumber> only) {
    if (solver_) solver_->trim();
    std::vector<Grade> grades;
    Replay replay(before);
    for (const Event& event : events) {
        const bool is_choice = action_of(event) && (!only || event.box.value_or(1) == only);
        const PlayerView view = is_choice ? player_view(replay.state()) : PlayerView{};
        if (replay.step(event) || (is_choice && !is_solvable(view))) break;
        if (is_choice) grades.push_back(with_choice(advice_in_round(view), event));
    }
    return grades;
}

Grade RoundGrader::explained(Grade grade) {
    if (const auto view = std::exchange(grade.unexplained, nullptr)) {
        Solver& solver = solver_for(view->rules);
        solver.trim();
        grade.sway = sway_towards(grade.values.best(), grade.advised, *view, solver);
    }
    return grade;
}

void Account::add_round(const Table& settled, std::span<const Grade> grades, double round_value,
                        std::optional<BoxNumber> only) {
    staked += settled.total_stake(only);
    net += settled.net(only);
    edge = in_chips(staked) * round_value;
    for (const Grade& grade : grades) mistakes -= grade.cost();
}

Account& Account::operator+=(const Account& other) {
    staked += other.staked;
    net += other.net;
    edge += other.edge;
    mistakes += other.mistakes;
    return *this;
}

}  // namespace blackjack
