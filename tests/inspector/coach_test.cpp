// Studying one's mistakes, and the words under the table.
#include <blackjack/files.hpp>

#include "tests/inspector/session.hpp"

namespace blackjack::test {
namespace {

/// A slight, no, a gross and a real mistake.
constexpr const char* four_rounds =
    "blackjack play --rules casino --bet 10 --rounds 4 --cards 'T T 6 9  T 7 9 T  A 9 6 T  T 2 2 T 5' --actions ssss";

std::string headline(Session& session) { return show_heading(session.open_game()).headline; }

}  // namespace

TEST_CASE("the summary has the worst mistake first and tells nothing of hidden rounds") {
    Session session(four_rounds);
    const ShownMistakes shown = show_mistakes(session.keys("A").open_game());
    CHECK(session.open_file().tab == Tab::mistakes);
    REQUIRE(shown.scorecard);
    CHECK(shown.extent == "4 rounds");
    CHECK(shown.scorecard->marks().accuracy() == 0.25);
    std::vector<RoundNumber> order;
    for (const Grade& grade : shown.scorecard->costliest()) order.push_back(grade.round);
    CHECK(order == std::vector<RoundNumber>{3, 4, 1});

    session.everything();
    const auto rounds = show_rounds(session.open_game(), 1, 4);
    CHECK(rounds[0].grade.severity == Severity::slight);
    CHECK(rounds[2].grade.severity == Severity::gross);
    CHECK(rounds[3].grade.severity == Severity::real);
    CHECK_FALSE(show_mistakes(session.keys("Up V").open_game()).scorecard);
    CHECK(session.keys("B").open_file().tab == Tab::usual);
}

TEST_CASE("every grade in the inspector is by its yardstick") {
    Session session("blackjack play --rules casino --seed d1 --strategy basic --rounds 150");
    const bool is_perfect = GENERATE(false, true);
    if (is_perfect) session.workspace.yardstick = Yardstick::perfect();
    session.workspace.open({.file = session.sandbox / "blackjack.db", .round = 149});
    session.settle();
    session.everything();
    const ShownDecision insurance = show_decision(session.open_game());
    CHECK(insurance.advised == (is_perfect ? Action::insure : Action::decline));
    CHECK((insurance.severity == Severity::real) == is_perfect);
    CHECK((insurance.note.find("more tens than usual") == std::string::npos) == is_perfect);

    const std::int64_t mistakes = is_perfect ? 7 : 0;
    CHECK(show_mistakes(session.open_game()).scorecard->marks().mistake_count() == mistakes);
    CHECK(session.keys("Home M").notice().empty() == is_perfect);
    CHECK((session.search("mistake").open_file().search()->count() > 0) == is_perfect);
    CHECK(session.keys("B A").open_file().statistics()->report().conclusion->figures.mistake_count == mistakes);
}

TEST_CASE("under a plan the inspector counts the bets that were the plan's") {
    Session session(
        R"(blackjack play --rules casino --strategy "$ROOT/tests/cases/hi-lo.toml" --bet 1 --rounds 100 --seed 1)");
    const std::string plan = (project_root / "tests/cases/hi-lo.toml").string();
    session.workspace.yardstick = choose_yardstick(plan);
    session.workspace.open({session.sandbox / "blackjack.db"});
    session.settle();
    const Marks marks = show_mistakes(session.keys("A").open_game()).scorecard.value().marks();
    CHECK(marks.bets == 100);
    CHECK(marks.right_bets < 100);
    CHECK_THAT(session.sandbox.output("blackjack review --against " + shell_word(plan)),
               mentions(right_bets_text(marks)));
}

TEST_CASE("the inspector says if its yardstick does not suit the game") {
    Session session("blackjack play --rules duel --strategy dealer --rounds 5");
    session.workspace.yardstick = choose_yardstick("hi-lo");
    session.workspace.open({session.sandbox / "blackjack.db"});
    session.settle();
    session.everything();
    CHECK_THAT(session.keys("").notice(), mentions("cannot grade a game of duel"));
    CHECK_THAT(session.keys("M").notice(), mentions("cannot grade a game of duel"));
}

TEST_CASE("the summary says where damage has cut it short") {
    Session session(four_rounds + edit("UPDATE events SET net = 7 WHERE round = 3 AND net IS NOT NULL"));
    CHECK(show_mistakes(session.open_game()).extent == "2 rounds, up to the damage");
}

TEST_CASE("the next and the previous mistake wrap round") {
    Session session(four_rounds);
    CHECK(session.keys("Shift+M").round() == 4);
    CHECK(session.keys("Shift+M").round() == 3);
    CHECK(session.keys("Shift+M").round() == 1);
    CHECK_THAT(session.keys("Shift+M").notice(), mentions("this is the last"));
    CHECK(session.round() == 4);
    CHECK(session.keys("M").round() == 1);

    Session far_apart(
        "blackjack play --cards 'A 9 6 T' --actions s; blackjack play --resume --strategy perfect --rounds 400");
    CHECK(far_apart.keys("Shift+M").seq() == 7);
    CHECK(far_apart.keys("M").seq() == 7);
    Session faultless("blackjack play --strategy perfect --rounds 5");
    CHECK_THAT(faultless.keys("M").notice(), mentions("No graded decision"));
}

TEST_CASE("a what-if ends with its result beside the one that was played") {
    Session session("blackjack play --rules casino --rounds 2 --cards '8 6 8 T T 5 3  T 7 T T' --actions 'p s s s'");
    CHECK(headline(session.keys("Home Down H")) == "What if: −1 instead of −2");
    CHECK(show_events(session.open_game())[6].text.starts_with("Player hits 16 → 10"));
    CHECK(headline(session.keys("Esc S")) == "What if: +1 instead of −2");
    CHECK(headline(session.keys("Esc P S S")) == "What if: −2, the same as was played");
    CHECK(headline(session.keys("Enter")).starts_with("To play: "));
    CHECK(headline(session.keys("S")).starts_with("What if, over 2 rounds: "));
    CHECK(headline(session.keys("Esc V S")) == "What if: +1");  // what was played is still to come
}

TEST_CASE("a decision is headed by its position and a round by all its hands in order") {
    Session session("blackjack play --rules casino --bet 10 --cards '8 A 8 7 8 T 2 A' --actions 'n p p s s s'");
    CHECK(headline(session) == "The round comes out even");
    CHECK(show_heading(session.open_game()).detail == "1 hand won, 1 hand lost and 1 hand pushed.");
    std::string titles;
    for (const ShownHand& hand : show_table(session.open_game()).hands) titles += hand.title + ": " + hand.total + ". ";
    CHECK(titles == "Hand 1: 18. Hand 2: soft 19. Hand 3: 10. ");
    CHECK(headline(session.keys("Home Down")) == "To play: insurance against an ace");
    CHECK(headline(session.keys("Right")) == "To play: a pair of 8s against an ace");
    CHECK(headline(session.keys("Right Right")) == "Hand 1 to play: a pair of 8s against an ace");
}

}  // namespace blackjack::test
