// A bankroll and table limits, and the rules that came with format 3.
#include <blackjack/grading.hpp>
#include <blackjack/notation.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

Money chips(std::int64_t count) { return one_chip * count; }

Played game_with(const Limits& limits, std::string_view rules, std::string_view cards = "",
                 std::optional<BoxNumber> own_box = {}) {
    return Played({.seed = "test",
                   .rules = rules_of(rules),
                   .stacked = pick_cards(parse_cards(cards), 6),
                   .limits = limits,
                   .own_box = own_box});
}

std::string refusal(const Played& game, const Command& command) {
    return message(std::get<Refusal>(decide(game.state, command)));
}

ActionSet legal(const Played& game) { return player_view(game.state).legal; }

using enum Action;

}  // namespace

TEST_CASE("each staked box is held to the table's limits and all of them to the balance") {
    const Played game = game_with({chips(60), chips(5), chips(50)}, "casino boxes=3");
    CHECK(refusal(game, StartRound{{chips(4)}}) == "a bet of 4 is below this table's minimum of 5");
    CHECK(refusal(game, StartRound{{{}, chips(51), {}}}) == "a bet of 51 is above this table's maximum of 50");
    CHECK(refusal(game, StartRound{{chips(21)}}) == "that would stake 63, and the balance is 60");
    CHECK(move_text(game.state, StartRound{{chips(50), {}, chips(10)}}) == "bet 5000 0 1000");
    CHECK(move_text(game.state, StartRound{}) == "bet 500 500 500");
    CHECK(cut_to_limits(game.state, {chips(99), chips(1), chips(40)}) == std::vector{chips(50), chips(5), chips(5)});
    CHECK(cut_to_limits(game.state, {chips(50), chips(7), chips(40)}) == std::vector{chips(50), chips(7), Money{}});
}

TEST_CASE("what the balance cannot pay for is taken out of the prompt and nothing else is") {
    Played game = game_with({chips(25)}, "casino resplit_aces=true", "A 6 A T A");
    game.play(StartRound{{chips(10)}});
    CHECK(legal(game) == ActionSet{hit, stand, double_down, split});
    game.play(split);
    CHECK(legal(game) == ActionSet{stand});
    CHECK(refusal(game, split) == "cannot split: that takes 10 more, and only 5 of the balance is not yet staked");
}

TEST_CASE("a player who cannot afford insurance is still asked and is graded among what was legal") {
    Played game = game_with({chips(14)}, "casino", "6 A 5 9");
    game.play(StartRound{{chips(10)}});
    CHECK(legal(game) == ActionSet{decline});
    CHECK_THAT(refusal(game, insure), mentions("takes 5 more, and only 4"));
    RoundGrader grader(GENERATE(Yardstick(), Yardstick::perfect()));
    CHECK(grader.advice(player_view(game.state)).values.actions() == ActionSet{decline});
    game.play(decline);
    CHECK(grader.advice(player_view(game.state)).advised == hit);

    Played richer = game_with({chips(20)}, "casino", "6 A 5 9");
    CHECK(legal(richer.play(StartRound{{chips(10)}}).play(insure)) == ActionSet{hit, stand});
}

TEST_CASE("a game is over once its balance is below the least that a round can stake") {
    Played game = game_with({chips(14), chips(5)}, "casino", "T T 6 T");
    game.play(StartRound{{chips(10)}});
    CHECK_FALSE(ending_of(game.state));
    CHECK(game.play(stand).state.balance == chips(4));
    CHECK(refusal(game, StartRound{}) == "the game is over: the balance is 4, and a round takes at least 5");
    CHECK(ending_of(game_with({chips(2)}, "classic boxes=3").state));
    CHECK_FALSE(ending_of(game_with({chips(2)}, "classic boxes=3", "", 2).state));
}

TEST_CASE("with a box of one's own the limits and the balance are that box's alone") {
    Played game = game_with({chips(10), chips(10), chips(10)}, "casino boxes=2", "6 6 6 5 5 T 9 2 9", 2);
    game.play(StartRound{{chips(300), chips(10)}}).play(double_down);
    CHECK(legal(game) == ActionSet{hit, stand});
    CHECK(game.play(hit).play(stand).state.balance == chips(20));
    CHECK(game.state.table.net() == chips(610));
}

TEST_CASE("a dealer who does not look lets the boxes play on against a natural") {
    CHECK(Played("casino peek=ace", "6 T 5 A 9", "d").state.table.net() == -chips(2));
    CHECK(Played("casino peek=ace original_bets_only=true", "6 T 5 A 9", "d").state.table.net() == -chips(1));
    CHECK_FALSE(Played("casino peek=ace", "6 A 5 T", "n").state.table.open);
    CHECK(Played("casino peek=none", "6 A 5 T T", "ih").state.table.net() == Money{});
    CHECK(Played("casino peek=none surrender=true", "T T 6 A", "r").state.table.net() == -chips(1));
    CHECK(player_view(Played("casino peek=none", "6 T 5 A", "").state) ==
          player_view(Played("casino peek=none", "6 T 5 9", "").state));
}

TEST_CASE("pairs by rank and any range of doubles and any payout do as they say") {
    CHECK(refusal(Played("casino split_by=rank", "K 6 Q 9", ""), split) ==
          "cannot split: only two cards of the same rank may split");
    CHECK(legal(Played("casino split_by=rank", "K 6 K 9", "")).contains(split));
    CHECK(legal(Played("casino double=8-13", "T 6 3 9", "")).contains(double_down));
    CHECK(refusal(Played("casino double=8-13", "A 6 2 9", ""), double_down) ==
          "cannot double: only hard 8 to 13 may double");
    CHECK(Played("casino natural_pays=7:5", "A 6 K 9", "").state.table.net() == Money{140});
    CHECK(Played("casino natural_pays=299:100", "A 6 K 9", "").state.table.net() == Money{299});
    for (const char* bad :
         {"natural_pays=14:10", "natural_pays=4:3", "natural_pays=7:2", "natural_pays=1:2", "natural_pays=03:2",
          "natural_pays=3:0", "double=3-11", "double=11-9", "double=9-21", "double=9", "peek=ten",
          "hole_card=false peek=ace", "original_bets_only=true", "peek=none early_surrender=ten"})
        CHECK_THROWS_AS(rules_of(std::string("casino ") + bad), Error);
    CHECK_THROWS_WITH(rules_of("duel peek=none"), mentions("peek=all"));
    CHECK_THROWS_WITH(rules_of("duel split_by=rank"), mentions("split_by=value"));
}

}  // namespace blackjack::test
