// What must hold for any rules, seed and play.
#include <blackjack/foreign_hands.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/simulation.hpp>
#include <blackjack/transfer.hpp>
#include <rapidcheck.h>

#include "engine/game/replay.hpp"
#include "store/record/seal.hpp"
#include "tests/engine/any_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {
namespace {

Setup any_setup() {
    Setup setup{"\"\x1b\\é" + std::to_string(any_from(0, 1'000'000)), any_rules()};
    if (any_flag())
        setup.stacked = pick_cards(parse_cards(any_flag() ? "A 6 A T A A" : "8 A 8 5 8 8"), setup.rules.decks);
    RC_LOG() << rules_text(setup.rules);
    return setup;
}

Setup with_any_limits(Setup setup) {
    if (any_flag()) return setup;
    if (any_flag()) setup.own_box = any_from(1, setup.rules.boxes);
    setup.limits.bankroll = one_chip * any_from(setup.rules.betting ? 20 : 7, setup.rules.betting ? 300 : 12);
    if (setup.rules.betting && any_flag()) setup.limits.min_bet = one_chip * any_from(1, 10);
    if (setup.rules.betting && any_flag()) setup.limits.max_bet = one_chip * any_from(10, 40);
    return setup;
}

Played any_game() {
    std::mt19937_64 random(static_cast<std::uint64_t>(any_from(0, 1'000'000)));
    Played game(with_any_limits(any_setup()));
    game.play_randomly(any_from(1, 60), random);
    if (any_flag() && !ending_of(game.state)) game.play(StartRound{});
    return game;
}

std::string log_of(const Played& game) {
    Sealer sealer;
    std::string log;
    for (const Event& event : game.events) log += log_line(sealer.record(event)) + "\n";
    return log;
}

std::string first_fault(const Rules& rules, std::span<const ForeignHand> round) {
    const std::vector<ForeignFault> faults = find_faults(rules, round);
    return faults.empty() ? "" : message(faults.front(), rules);
}

std::vector<CardPattern> patterns_of(const Hand& hand) {
    std::vector<CardPattern> patterns;
    for (const Card card : hand) patterns.push_back({card.rank(), card.suit()});
    return patterns;
}

/// Any chart at all, so that the fast path meets every action in every place.
Chart any_chart(Opponent opponent) {
    std::mt19937_64 random(static_cast<std::uint64_t>(any_from(0, 1'000'000)));
    Chart chart(opponent);
    for (const ChartHand row : Chart::rows(true)) {
        for (const ChartHand column : Chart::columns(opponent))
            chart.set(row, column, {all_actions[random() % 5], all_actions[random() % 2]});
    }
    return chart;
}

Plan any_plan(const Rules& rules) {
    Plan plan{any_chart(rules.opponent)};
    if (any_flag()) return plan;
    Counting& counting = plan.counting.emplace();
    const int largest_tag = any_flag() ? 200 : 2000;
    for (RunningCount& tag : counting.tags) tag = {any_from(-largest_tag, largest_tag)};
    counting.start = {any_from(-500, 500)};
    counting.true_count = static_cast<TrueCount>(any_from(0, 3));
    if (any_flag()) plan.insure_at = any_from(-3, 3);
    const Chart plays = any_chart(rules.opponent);
    const Chart belows = any_chart(rules.opponent);
    std::mt19937_64 random(static_cast<std::uint64_t>(any_from(0, 1'000'000)));
    const auto maybe = [&](const std::optional<Advice>& advice) { return random() % 8 == 0 ? std::nullopt : advice; };
    for (const ChartHand row : Chart::rows(true)) {
        for (const ChartHand column : Chart::columns(rules.opponent)) {
            const auto any_count = [&] { return static_cast<int>(random() % 9) - 4; };
            if (random() % 2 == 0)
                plan.indices[{row, column}] = {any_count(), maybe(plays.at(row, column)),
                                               maybe(belows.at(row, column))};
            if (random() % 4 == 0)
                plan.surrenders[{row, column}] = {any_count(), Advice{Action::surrender, Action::hit},
                                                  maybe(belows.at(row, column))};
        }
    }
    return plan;
}

Strategy any_strategy(const Rules& rules) {
    const bool has_own_box = any_from(0, 2) == 0;
    const int least_bet = has_own_box && rules.boxes > 1 ? 0 : 1;
    const BetRamp ramp({{any_from(-3, -1), one_chip * least_bet},
                        {any_from(0, 1), one_chip * any_from(least_bet, 3)},
                        {any_from(2, 4), one_chip * largest_bet_in_chips}});
    Strategy strategy(StartedBy::chart, any_plan(rules), rules.betting ? ramp : BetRamp());
    if (has_own_box) strategy.keep_to_box(any_from(1, rules.boxes), any_chart(rules.opponent));
    return strategy;
}

}  // namespace

TEST_CASE("cards are conserved", "[slow]") {
    CHECK(rc::check([] {
        State state;
        std::vector<Card> out_of_shoe;
        std::size_t this_round = 0;
        for (const Event& event : any_game().events) {
            state = evolve(state, event);
            if (event.kind == Kind::round_start || starts_shoe(event)) this_round = 0;
            if (is_shuffle(event.kind))
                out_of_shoe.erase(out_of_shoe.begin(), out_of_shoe.end() - static_cast<std::ptrdiff_t>(this_round));
            if (takes_card(event.kind)) {
                out_of_shoe.push_back(*event.card);
                ++this_round;
            }
            if (event.kind != Kind::settle) continue;
            std::size_t on_table = state.table.dealer.size();
            for (const TableBox& box : state.table.boxes) {
                for (const PlayerHand& hand : box.hands) on_table += hand.cards.size();
            }
            RC_ASSERT(on_table == this_round);

            std::vector<Card> all = out_of_shoe;
            CardCounts undealt;
            for (const Card card : std::span(*state.shoe.order).subspan(state.shoe.dealt)) {
                all.push_back(card);
                undealt.add(card.points());
            }
            RC_ASSERT(std::ranges::is_permutation(all, ordered_cards(state.rules().decks)));
            RC_ASSERT(undealt.size() == 0 || undealt == state.unseen.shoe);
        }
    }));
}

TEST_CASE("replay equals play") {
    CHECK(rc::check([] {
        const Played game = any_game();
        Replay replay;
        for (const Event& event : game.events) RC_ASSERT(!replay.step(event).has_value());
        RC_ASSERT(!replay.finish().has_value());
        RC_ASSERT(replay.state() == game.state);
    }));
}

TEST_CASE("a refused command changes nothing") {
    CHECK(rc::check([] {
        const Played game = any_game();
        for (const Action action : all_actions) {
            State state = game.state;
            std::vector<Event> events;
            const bool refused = advance(state, action, events).has_value();
            RC_ASSERT(refused == !player_view(game.state).legal.contains(action));
            RC_ASSERT(refused == (state == game.state && events.empty()));
        }
    }));
}

TEST_CASE("export then import is the identity and seeking equals folding from the start") {
    CHECK(rc::check([] {
        const Played game = any_game();
        const Sandbox sandbox;
        sandbox.write("game.jsonl", log_of(game));
        RC_ASSERT(std::holds_alternative<Imported>(import_log(sandbox / "game.jsonl", sandbox / "games.db")));

        const Database database = Database::open_to_read(sandbox / "games.db");
        std::string exported;
        for (const Record& record : all_records(*database.read(GameId{1}))) exported += log_line(record) + "\n";
        RC_ASSERT(exported == log_of(game));

        std::map<RoundNumber, State> folded;
        State state;
        for (const Event& event : game.events) folded[event.round] = state = evolve(state, event);
        for (RoundNumber round = 1; round <= game.state.round; ++round) {
            const CheckedRound sought = Game(database, GameId{1}, Sealing::required).round(round);
            RC_ASSERT(sought.sound_with_its_shoe().after == folded[round]);
        }
        RC_ASSERT(Recorder::resume(database, GameId{1}).state() == game.state);
    }));
}

TEST_CASE("no round stakes more than the balance, and each makes an excerpt that verifies") {
    CHECK(rc::check([] {
        const Played game = any_game();
        State state;
        for (const Event& event : game.events) {
            state = evolve(state, event);
            if (state.table.purse) RC_ASSERT(state.table.not_yet_staked() >= Money{});
            RC_ASSERT(state.balance.value_or(Money{}) >= Money{});
        }
        const Sandbox sandbox;
        sandbox.write("game.jsonl", log_of(game));
        const Game stored = GameFile::open(sandbox / "game.jsonl").game(std::nullopt);
        sandbox.write("excerpt.jsonl", excerpt_log(stored, stored.round(state.round - (state.table.open ? 1 : 0))));
        RC_ASSERT(verify_log(sandbox / "excerpt.jsonl").ok());
    }));
}

TEST_CASE("a game that is dealt by the move verifies and is sought and resumed as it was played") {
    const Sandbox sandbox;
    const HouseKey key = example_key(sandbox);
    CHECK(rc::check([&] {
        std::mt19937_64 random(static_cast<std::uint64_t>(any_from(0, 1'000'000)));
        const Database database = Database::temporary();
        Recorder game = Recorder::start(database, {with_any_limits({"", any_rules()})}, key);
        RC_LOG() << rules_text(game.state().rules());
        std::map<RoundNumber, State> played;
        for (int moves = any_from(1, 80); moves > 0 && !game.ending(); --moves) {
            RC_ASSERT(!game.stage(with_client_seed(random_move(game.state(), random), std::to_string(moves))));
            played[game.state().round] = game.state();
        }
        game.commit();
        RC_ASSERT(verify(database).ok());
        const RoundNumber round = any_from(1, static_cast<int>(game.state().round));
        RC_ASSERT(Game(database, GameId{1}, Sealing::required).round(round).sound_with_its_shoe().after ==
                  played[round]);
        RC_ASSERT(Recorder::resume(database, GameId{1}, key).state() == game.state());
    }));
}

TEST_CASE("every round that the engine plays passes the check for other programs") {
    CHECK(rc::check([] {
        State state;
        std::map<BoxNumber, std::vector<Action>> actions;
        for (const Event& event : any_game().events) {
            state = evolve(state, event);
            if (const auto action = action_of(event)) actions[event.box.value_or(1)].push_back(*action);
            if (event.kind != Kind::settle || state.table.open) continue;
            std::vector<ForeignHand> round;
            for (const TableBox& box : state.table.boxes) {
                round.push_back(
                    {{}, patterns_of(state.table.dealer), std::exchange(actions[box.number], {}), {}, box.number});
                for (const PlayerHand& hand : box.hands) {
                    round.back().player.push_back(patterns_of(hand.cards));
                    round.back().outcomes.push_back({hand.result->outcome});
                    round.back().reasons.push_back(hand.result->reason);
                }
                round.back().stake = in_chips(box.stake);
                round.back().net = in_chips(box.net());
                RC_LOG() << "\n" << event.round << ": " << hands_text(box) << " v " << cards_text(state.table.dealer);
            }
            RC_ASSERT(first_fault(state.rules(), round) == "");
            for (ForeignHand& record : round) record.actions.clear();
            RC_ASSERT(first_fault(state.rules(), round) == "");
            for (ForeignHand& record : round) {
                record.outcomes.clear();
                record.reasons.clear();
            }
            RC_ASSERT(first_fault(state.rules(), round) == "");
        }
    }));
}

TEST_CASE("the simulator's fast paths equal the engine on any number of threads") {
    CHECK(rc::check([] {
        const Setup setup = any_setup();
        Strategy strategy = any_strategy(setup.rules);
        Totals expected;
        State state;
        std::vector<Event> events;
        throw_if_refused(advance(state, StartGame{setup}, events));
        for (const int rounds = any_from(1, 12'000 / setup.rules.boxes); expected.rounds < rounds; events.clear()) {
            const PlayerView before = player_view(state);
            throw_if_refused(advance(state, StartRound{.stakes = strategy.stakes(before)}, events));
            while (state.table.open) throw_if_refused(advance(state, strategy.choose(player_view(state)), events));
            expected.add(RoundResult::of(state.table, strategy.own_box()),
                         strategy.counts() ? std::optional(strategy.count(before)) : std::nullopt);
        }
        RC_ASSERT(simulate({setup, expected.rounds, any_from(1, 3)}, strategy) == expected);
    }));
}

}  // namespace blackjack::test
