// Holds what is for learners and searchers to the engine.
#include <set>

#include <blackjack/learning.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/simulation.hpp>

#include "tests/engine/any_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

Table table_after(const Rules& rules, const TrainingTables::History& history) {
    Played game({.seed = "any", .rules = rules, .stacked = history.cards});
    for (const auto& move : history.moves) {
        const Money* bet = std::get_if<Money>(&move);
        game.play(bet != nullptr ? Command(StartRound{{*bet}}) : std::get<Action>(move));
    }
    return game.state.table;
}

Action any_but_mostly_split(const State& state, std::mt19937_64& random) {
    const bool splits = player_view(state).legal.contains(Action::split) && random() % 4 > 0;
    return splits ? Action::split : random_action(state, random);
}

std::multiset<std::string_view> cards_not_shown(const State& state) {
    std::multiset<std::string_view> cards{name(state.table.dealer[1])};
    for (const Card card : std::span(*state.shoe.order).subspan(state.shoe.dealt)) cards.insert(name(card));
    return cards;
}

}  // namespace

TEST_CASE("a training table deals the game that its seed gives and meets only the observations that are listed") {
    CHECK(rc::check([] {
        const Rules rules = any_rules();
        RC_LOG() << rules_text(rules);
        const std::vector<std::string> seeds{"other", std::to_string(any_from(0, 1'000'000))};
        std::set<std::uint32_t> listed;
        for (const Observation& seen : all_observations(rules)) listed.insert(seen.key());
        TrainingTables tables(rules, seeds);
        Played game({seeds[1], rules});
        std::mt19937_64 random(test_seed());
        for (int round = 0; round < 400; ++round) {
            tables.clear(0);
            tables.deal(0, one_chip);
            tables.clear(1);
            TrainingTables::Progress progress = tables.deal(1, one_chip);
            for (game.play(StartRound{}); game.state.table.open;) {
                const PlayerView view = player_view(game.state);
                RC_ASSERT(progress.seen.key() == Observation::of(view).key());
                RC_ASSERT(listed.contains(progress.seen.key()));
                RC_ASSERT(tables.unseen(1) == unseen_cards(view));
                const Action action = any_but_mostly_split(game.state, random);
                progress = tables.act(1, action);
                game.play(action);
            }
            RC_ASSERT(progress.is_over());
            RC_ASSERT(progress.net.hundredths == game.state.table.net().hundredths);
            RC_ASSERT(progress.seen.hand == game.state.table.box(1).hands[0].cards.total());
            RC_ASSERT(rules.opponent == Opponent::rival ||
                      progress.seen.opponent.hard() == game.state.table.dealer[0].points());
            if (round % 40 == 0 || game.state.shoe.refilled)
                RC_ASSERT(table_after(rules, tables.history(1)) == game.state.table);
        }
    }));
}

TEST_CASE("a chart has the same value when it is asked only about the observations that are listed") {
    const Rules rules =
        rules_of(GENERATE("casino", "european", "duel", "casino decks=1 surrender=true resplit_aces=true",
                          "casino split_by=rank charlie=5 double_after_split=false"));
    const Chart chart = best_chart(rules);
    std::map<std::uint32_t, Action> table;
    for (const Observation& seen : all_observations(rules)) table[seen.key()] = chart.as_play()(seen);
    const FixedPlay by_table = [&](const Observation& seen) {
        return table.contains(seen.key()) ? table[seen.key()] : passive_action(seen.legal);
    };
    const Unseen shoe = shoe_without(rules, {});
    CHECK_THAT(policy_value(rules, shoe, by_table), near(round_value(rules, shoe, chart.as_play()), 1e-14));
    CHECK_THAT(policy_value(rules, shoe, nullptr), near(round_value(rules), 1e-14));
}

TEST_CASE("what a policy gives up in each state adds up to what it gives up in a round") {
    const Rules rules = rules_of(GENERATE("classic", "duel", "casino surrender=true", "european"));
    const Chart chart = dealer_chart(rules.opponent);
    const FixedPlay policy = [&](const Observation& seen) {
        return seen.legal.contains(Action::insure) ? Action::insure : chart.as_play()(seen);
    };
    double sum = 0;
    for (const StateRegret& state : regrets_of(rules, policy)) sum += state.visits * state.regret();
    const double given_up = round_value(rules) - policy_value(rules, shoe_without(rules, {}), policy);
    // The rest is what best play gains by telling apart hands of one total.
    CHECK(sum <= given_up);
    CHECK_THAT(sum, near(given_up, 2e-4));
}

TEST_CASE("a simulation in parts has the totals of the whole") {
    const Rules rules = rules_of(GENERATE("casino", "duel", "casino natural_pays=101:100"));
    const Strategy strategy = Strategy::named("dealer", rules).value();
    const Setup setup{"parts", rules, pick_cards(parse_cards("A K 5"), rules.decks)};
    constexpr std::int64_t rounds = 20'000;
    Totals sum;
    int parts = 0;
    for (ShoeNumber first = 1, shoes = 1; sum.rounds < rounds; first += std::exchange(shoes, 3 * shoes + 2), ++parts)
        sum += simulate({setup, rounds - sum.rounds, 2, nullptr, first, shoes}, strategy);
    CHECK(parts > 4);
    CHECK(sum == simulate({setup, rounds}, strategy));
}

TEST_CASE("shuffling the unseen cards again keeps what the player knows and makes every hole card as likely") {
    const auto [actions, may_have_natural] = GENERATE(std::pair("", true), std::pair("n", false));
    const Played game("casino decks=1", "9 A 7 5", actions);
    std::map<int, int> holes;
    constexpr int tries = 4900;
    for (int seed = 0; seed < tries; ++seed) {
        const State other = with_unseen_cards_shuffled(game.state, std::to_string(seed));
        ++holes[other.table.dealer[1].points()];
        if (seed > 20) continue;
        CHECK(player_view(other) == player_view(game.state));
        CHECK(cards_not_shown(other) == cards_not_shown(game.state));
    }
    const double possible = may_have_natural ? 49 : 33;
    CHECK_THAT(holes[5], near(tries * 4 / possible, 90));
    CHECK_THAT(holes[10], near(may_have_natural ? tries * 16 / possible : 0, may_have_natural ? 130 : 0));
}

}  // namespace blackjack::test
