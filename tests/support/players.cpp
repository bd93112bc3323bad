#include "tests/support/players.hpp"

#include "engine/game/replay.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

using Choose = std::function<Action(const State&)>;

Choose by_chart(const Chart& chart) {
    return [chart](const State& state) { return chart.choose(player_view(state)); };
}

Choose basic(const Rules& rules) {
    static std::mutex mutex;
    static std::map<std::string, Choose> known;
    const std::scoped_lock lock(mutex);
    Choose& choose = known[rules_text(rules)];
    if (!choose) choose = by_chart(best_chart(rules));
    return choose;
}

std::int64_t bet_by_the_count(const State& state) {
    if (needs_new_shoe(state)) return 1;
    const CardCounts& left = state.unseen.shoe;
    const int running = left[1] + left[10] - left[2] - left[3] - left[4] - left[5] - left[6];
    return std::clamp(100 * (running * deck_size / left.size() - 1), 1, 500);
}

Player doubler(const Rules& rules) {
    return {basic(rules),
            [](const State& state) {
                const Table& last = state.table;
                return last.net() < Money{} ? std::min(last.total_stake().hundredths / 50, largest_bet_in_chips) : 1;
            },
            [](Money so_far) { return so_far > Money{}; }};
}

/// `wants_card` is asked wherever there is a choice between hitting and standing on 12 or more.
Player cheat(const Rules& rules, double share, std::mt19937_64& random, bool (*wants_card)(const State&, Total)) {
    return {[=, &random, usual = basic(rules)](const State& state) {
        const PlayerView view = player_view(state);
        const Total total = view.hand().total();
        const bool looks = std::bernoulli_distribution(share)(random) && !state.shoe.empty();
        if (!looks || !view.legal.contains(Action::hit) || total.hard() < 12) return usual(state);
        return wants_card(state, total) ? Action::hit : Action::stand;
    }};
}

}  // namespace

Player honest_player(std::string_view name, const Rules& rules, std::mt19937_64& random) {
    if (name == "dealer") return {by_chart(dealer_chart(rules.opponent))};
    if (name == "random") return {[&random](const State& state) { return random_action(state, random); }};
    if (name == "doubler") return doubler(rules);
    if (name == "counter") {
        const auto perfect = std::make_shared<Strategy>(*Strategy::named("perfect", rules));
        return {[perfect](const State& state) { return perfect->choose(player_view(state)); }, bet_by_the_count};
    }
    if (name != "splitter") return {basic(rules)};
    return {[usual = basic(rules)](const State& state) {
        const bool may_split = player_view(state).legal.contains(Action::split) && player_view(state).hands.size() == 1;
        return may_split ? Action::split : usual(state);
    }};
}

Player hole_card_cheat(const Rules& rules, double share, std::mt19937_64& random) {
    return cheat(rules, share, random, [](const State& state, Total total) {
        const int dealer = state.table.dealer.total().value();
        return dealer >= 17 ? total.value() < dealer : dealer <= 11 && total.value() < 17;
    });
}

Player next_card_cheat(const Rules& rules, double share, std::mt19937_64& random) {
    return cheat(rules, share, random, [](const State& state, Total total) {
        return !total.plus((*state.shoe.order)[state.shoe.dealt].points()).bust();
    });
}

Money play_out(const GamePlan& plan, const std::function<void(const State&, std::span<const Event>)>& each_round) {
    State state;
    std::vector<Event> events;
    throw_if_refused(advance(state, StartGame{plan.setup}, events));
    Money net;
    for (int round = 0; round < plan.rounds && !plan.player.leaves(net); ++round) {
        const State before = state;
        events.clear();
        throw_if_refused(
            advance(state, StartRound{{one_chip * (state.rules().betting ? plan.player.bet(state) : 1)}}, events));
        while (state.table.open) throw_if_refused(advance(state, plan.player.choose(state), events));
        net += state.table.net();
        if (each_round) each_round(before, events);
    }
    return net;
}

void record(const Database& database, const GamePlan& plan) {
    Recorder recorder = Recorder::start(database, {plan.setup, plan.start});
    play_out(plan, [&](const State& before, std::span<const Event> events) {
        const Timestamp at = plan.start + before.round * std::chrono::seconds(20);
        for (const Event& event : events) {
            if (event.kind == Kind::round_start) recorder.stage(StartRound{command_behind_round(event).stakes, at});
            if (const auto action = action_of(event)) recorder.stage(*action);
        }
    });
    recorder.commit();
}

Evidence evidence_of(const GamePlan& plan, Examiner& examiner) {
    Evidence evidence;
    play_out(plan,
             [&](const State& before, std::span<const Event> events) { examiner.add_round(before, events, evidence); });
    return evidence;
}

GamePlan worst_of(int seeds, const GamePlan& plan) {
    std::vector<GamePlan> tries(static_cast<std::size_t>(seeds), plan);
    for (std::size_t index = 0; index < tries.size(); ++index) tries[index].setup.seed += "/" + std::to_string(index);
    return std::ranges::min(tries, {}, [](const GamePlan& each) { return play_out(each); });
}

}  // namespace blackjack::test
