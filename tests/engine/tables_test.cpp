// Boxes, and the rules that came with them.
#include <blackjack/narration.hpp>
#include <blackjack/strategy.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

std::string story_of(const Played& game) {
    std::string story;
    State state;
    for (const Event& event : game.events) {
        story += tell(state, event).sentence() + "\n";
        state = evolve(state, event);
    }
    return story;
}

StartRound bets(std::initializer_list<std::int64_t> chips) {
    StartRound command;
    for (const std::int64_t each : chips) command.stakes.push_back(one_chip * each);
    return command;
}

}  // namespace

TEST_CASE("full tables play the conformance rounds") {
    for (const Json& example : cases("tables/rounds.jsonl")) {
        INFO(example.dump());
        const Played game(rules_in(example, "casino"), text(example["cards"]), text(example["actions"]));
        Json settles = Json::array();
        for (const Event& event : game.events) {
            if (event.kind == Kind::settle) settles.push_back({event.net->hundredths, name(*event.reason)});
        }
        CHECK(settles == example["settles"]);
        CHECK(game.state.shoe.dealt == game.state.setup->stacked.size());
    }
}

TEST_CASE("the odds of hands under the new rules match the conformance values") {
    for (const Json& example : cases("tables/odds-hands.jsonl")) {
        INFO(example.dump());
        const Rules rules = rules_of(rules_in(example, "casino"));
        const ActionValues values = make_solver(rules)->values(
            view_of_named_cards(rules, parse_cards(text(example["hand"])), parse_cards(text(example["dealer"])), {}));
        CHECK(to_list(values.actions()).size() == example["actions"].size());
        for (const auto& [action, value] : example["actions"].items())
            CHECK_THAT(values[*parse_action(action)], near(value, action == "split" ? 1e-3 : 1e-9));
    }
}

TEST_CASE("the odds of rounds under the new rules match the conformance values") {
    for (const Json& example : cases("tables/odds-rounds.jsonl")) {
        INFO(example.dump());
        CHECK_THAT(round_value(rules_of(rules_in(example, "casino"))), near(example["ev"], 5e-5));
    }
}

TEST_CASE("the best chart follows the new rules") {
    using Type = ChartHand::Type;
    const auto cell = [](const char* rules, ChartHand row, ChartHand column) {
        return advice_code(*best_chart(rules_of(rules)).at(row, column));
    };
    CHECK(cell("european", {Type::hard, 11}, {Type::hard, 10}) == "H");
    CHECK(cell("european", {Type::pair, 11}, {Type::soft, 11}) == "H");
    CHECK(cell("european original_bets_only=true", {Type::hard, 11}, {Type::hard, 10}) == "Dh");
    CHECK(cell("european early_surrender=all", {Type::hard, 6}, {Type::soft, 11}) == "Rh");
    CHECK(cell("european early_surrender=ten", {Type::hard, 14}, {Type::hard, 10}) == "Rh");
}

TEST_CASE("each box is staked and asked in turn and sees the whole table") {
    Played game({"x", rules_of("casino boxes=3"), {}});
    CHECK(player_view(game.state).new_shoe_is_due);
    CHECK_THROWS_WITH(game.play(bets({1, 2})), mentions("3 boxes"));
    CHECK_THROWS_WITH(game.play(bets({0, 0, 0})), mentions("at least one box"));
    CHECK_THROWS_WITH(game.play(bets({1, -1, 1})), mentions("whole chips"));
    CHECK_THROWS_WITH(Played({"x", rules_of("classic boxes=2")}).play(bets({1, 0})), mentions("no betting"));

    game.play(bets({0, 10, 25}));
    CHECK(game.events[2].stake == one_chip * 35);
    CHECK(game.state.table.box(1).hands.empty());
    const PlayerView view = player_view(game.state);
    REQUIRE(view.boxes.size() == 2);
    CHECK(view.box == 2);
    CHECK(view.stake == one_chip * 10);
    CHECK(view.hands == view.boxes[0].hands);
    CHECK(view.unseen.shoe.size() == 6 * deck_size - 5);
    CHECK(Played({"x", rules_of("casino boxes=2")}).play(StartRound{{one_chip * 4}}).state.table.total_stake() ==
          one_chip * 8);
    CHECK(Played({"x", preset("casino")}).play(bets({4})).events[2].stakes.empty());
}

TEST_CASE("rules that cannot go together are refused with the remedy") {
    CHECK_THROWS_WITH(rules_of("casino decks=1 boxes=3"), mentions("max_hands=3"));
    CHECK_THROWS_WITH(rules_of("casino decks=2 boxes=6"), mentions("at most 21"));
    CHECK_NOTHROW(rules_of("casino decks=2 boxes=7 max_hands=3"));
    CHECK_THROWS_WITH(rules_of("casino original_bets_only=true"), mentions("hole_card=false"));
    CHECK_THROWS_WITH(rules_of("casino early_surrender=ten"), mentions("hole_card=false"));
    CHECK_THROWS_WITH(rules_of("casino charlie=4"), mentions("5, 6 or 7"));
    for (const std::string change : {"boxes=2", "hole_card=false", "charlie=5"})
        CHECK_THROWS_WITH(rules_of("duel " + change), mentions("opponent=rival needs"));
    CHECK_THROWS_WITH(Played("european early_surrender=ten", "T A 6", "nr"), mentions("against an ace"));
    CHECK(rules_text(rules_of("casino hole_card=false double=9-11")) == "european");
}

TEST_CASE("the story names the box and the new rules") {
    CHECK_THAT(story_of(Played("casino boxes=2 charlie=5", "2 8 A 3 8 5 2 4 3 T T 2", "inhhhpss")),
               mentions("Box 1 hits 11. 3H makes 14, a Charlie.") && mentions("Box 2, hand 2 stands on 18") &&
                   mentions("Box 1's insurance loses") && mentions("Box 1 wins 1: 5 cards without busting"));
    CHECK_THAT(story_of(Played("european original_bets_only=true", "8 T 8 T T A", "pss")),
               mentions("Hand 2 pushes: the dealer's blackjack takes only the first stake"));
}

}  // namespace blackjack::test
