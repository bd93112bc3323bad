#include <blackjack/narration.hpp>
#include <blackjack/player_view.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

void check_round(const std::string& rules, const std::string& opponent, const Json& example) {
    INFO(example.dump());
    const Played game(rules, text(example["cards"]), text(example["actions"]));
    const Table& table = game.state.table;
    REQUIRE_FALSE(table.open);
    CHECK(ranks(table.box(1).hands[0].cards) == text(example["player"]));
    CHECK(ranks(table.dealer) == text(example[opponent]));
    CHECK(std::string(name(table.box(1).hands[0].result->outcome)) == text(example["outcome"]));
    CHECK(std::string(name(table.box(1).hands[0].result->reason)) == text(example["reason"]));
}

std::string legal_after(std::string_view rules, std::string_view cards, std::string_view actions) {
    return choices_text(player_view(Played(rules, cards, actions).state).legal);
}

}  // namespace

TEST_CASE("classic plays the conformance rounds") {
    for (const Json& example : cases("classic.jsonl")) check_round("classic", "dealer", example);
}

TEST_CASE("duel plays the conformance rounds") {
    for (const Json& example : cases("duel.jsonl")) check_round("duel", "rival", example);
}

TEST_CASE("casino plays the conformance rounds") {
    for (const Json& example : cases("casino.jsonl")) {
        INFO(example.dump());
        const Played game(rules_in(example, "casino"), text(example["cards"]), text(example["actions"]));
        CHECK_FALSE(game.state.table.open);
        CHECK(game.state.table.net().hundredths == example["net"].get<int>());
        CHECK(game.state.shoe.dealt == example["cards_used"].get<std::size_t>());
    }
}

TEST_CASE("a round records the events that the rules name") {
    const std::string deal = "game_start shuffle round_start deal deal deal deal ";
    CHECK(Played("classic", "T T 6 6 K", "h").kinds() == deal + "hit reveal settle");
    CHECK(Played("casino", "7 T 7 8 7", "h").kinds() == deal + "hit reveal stand settle");
    CHECK(Played("casino", "T A 9 K", "i").kinds() == deal + "insure reveal settle settle");
    CHECK(Played("casino", "A 9 A 9 K 5", "p").kinds() == deal + "split deal deal reveal stand settle settle");
    CHECK(Played("duel", "T 6 T 8 K", "h").kinds() == deal + "hit stand settle");
}

TEST_CASE("split hands are numbered as they are made and settled as they are played") {
    const Played game("casino", "8 A 8 6 8 T T T", "ippsss");
    std::string numbers;
    for (const Event& event : game.events) {
        if (event.kind == Kind::split || event.kind == Kind::settle)
            numbers += event.hand ? std::to_string(*event.hand) : "-";
    }
    CHECK(numbers == "-1-132");  // two splits, the insurance, three hands
}

TEST_CASE("each rule key decides what is legal") {
    CHECK(legal_after("casino surrender=true", "8 6 8 T", "") == "hit, stand, double, split or surrender");
    CHECK(legal_after("casino surrender=true", "T A 6 5", "i") == "hit, stand, double or surrender");
    CHECK(legal_after("casino surrender=true", "2 6 3 T 4", "h") == "hit or stand");
    CHECK(legal_after("casino double=9-11", "5 6 4 T", "") == "hit, stand or double");
    CHECK(legal_after("casino double=10-11", "5 6 4 T", "") == "hit or stand");
    CHECK(legal_after("casino double=9-11", "A 6 8 T", "") == "hit or stand");
    CHECK(legal_after("casino double_after_split=false", "8 6 8 T 3", "p") == "hit or stand");
    CHECK(legal_after("casino max_hands=2", "8 6 8 T 8", "p") == "hit, stand or double");
    CHECK(legal_after("casino resplit_aces=true", "A 6 A T A", "p") == "stand or split");
    CHECK(legal_after("casino hit_split_aces=true", "A 6 A T A", "p") == "hit, stand or double");
    CHECK(legal_after("casino", "A A K 9", "") == "insure or decline");
}

TEST_CASE("a refusal gives its reason") {
    CHECK_THROWS_WITH(Played("classic", "5 6 5 T", "d"), "cannot double: these rules have no doubling");
    CHECK_THROWS_WITH(Played("casino", "5 6 4 T", "p"), "cannot split: only two cards of equal value may split");
    CHECK_THROWS_WITH(Played("casino", "5 A 4 5", "h"), "cannot hit: insure or decline first");
    CHECK_THROWS_WITH(Played("classic", "A 6 K T", "s"), "cannot stand: no round is open");
    CHECK_THROWS_WITH(Played("classic", "5 6 5 T", "").play(StartRound{}), "round 1 is still open");
    CHECK_THROWS_WITH(Played({"x"}).play(StartRound{{one_chip * 2}}), "these rules have no betting");
    CHECK_THROWS_WITH(Played({"x", preset("casino")}).play(StartRound{{Money{150}}}), mentions("whole chips"));
    for (const std::string& seed : {std::string(), std::string(257, 'x'), std::string("\xFF")})
        CHECK_THROWS_WITH(Played({seed}), mentions("a seed is"));
}

TEST_CASE("rules that contradict each other are refused by name") {
    for (const std::string change : {"hit_soft_17=true", "double=any", "max_hands=2", "surrender=true",
                                     "insurance=true", "stand_on_21=true", "natural_pays=3:2"}) {
        CHECK_THROWS_WITH(rules_of("duel " + change), mentions(change.substr(0, change.find('='))));
    }
    CHECK_THROWS_WITH(rules_of("classic hit_soft_17=true stand_on=16"), mentions("hit_soft_17 needs stand_on=17"));
    CHECK_THROWS_WITH(rules_of("classic decks=9"), mentions("from 1 to 8"));
    CHECK_THROWS_WITH(rules_of("classic deks=2"), mentions("'deks'"));
    CHECK_NOTHROW(rules_of("duel double_after_split=true resplit_aces=true betting=true"));
}

TEST_CASE("the player's view does not depend on the hole card") {
    const PlayerView view = player_view(Played("casino", "5S TS 4S 2H 3S", "h").state);
    CHECK(view == player_view(Played("casino", "5S TS 4S 9D 3S", "h").state));
    CHECK(ranks(view.dealer) == "T");
    CHECK(view.unseen.shoe.size() == 6 * deck_size - 4);
}

TEST_CASE("an event is told with the rule behind it") {
    const Played game("casino hit_soft_17=true", "T 6 8 A 9 5", "s");
    State state;
    std::string story;
    for (const Event& event : game.events) {
        story += tell(state, as_player_sees(event)).sentence() + "\n";
        state = evolve(state, event);
    }
    CHECK_THAT(
        story,
        mentions("Dealer gets a card face down.\nPlayer stands on 18.\nDealer reveals AS: soft 17.\n"
                 "Dealer hits: these rules draw on soft 17. 9S makes 16.\nDealer hits: 16 is below 17. 5S makes 21.\n"
                 "Dealer stands: 21 is 17 or more.\nPlayer loses 1: 18 is short of 21.\n"));
    CHECK_THAT(story, !mentions("seed"));
}

}  // namespace blackjack::test
