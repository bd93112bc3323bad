#include "tests/inspector/session.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::string import_example =
    write_example_key + std::string(R"(blackjack import "$ROOT/tests/cases/fair/game.jsonl")"
                                    "\n");
const std::string resume = "blackjack play --resume --house-key house.pem --newest ";

}  // namespace

TEST_CASE("the inspector tells proved shoes from the one that is not and says who signed") {
    Session session(import_example);
    CHECK(session.audit().verdict() == Verdict::unproved);
    CHECK(session.audit().text() == "1 SHOE NOT YET PROVED");
    CHECK(show_table(session.open_game()).unproved);
    CHECK(show_shoe(session.open_game()).proof == Proof::not_yet);
    CHECK(show_record(session.open_game()).signer == example_house);
    CHECK_THAT(session.keys("C").clipboard,
               mentions("not yet proved") && mentions(text(cases("fair/game.jsonl").back()["signature"])));
    for (const ShownRound& round : show_rounds(session.open_game(), 1, 8))
        CHECK(round.proof == (round.number < 8 ? Proof::proved : Proof::not_yet));

    session.keys("Up");
    CHECK_FALSE(show_table(session.open_game()).unproved);
    CHECK(show_shoe(session.open_game()).client_seed == "運");
}

TEST_CASE("a what-if needs a disclosed shoe and a grade does not") {
    Session session(import_example);
    session.open_game().go_to("8");
    session.everything();
    CHECK_THAT(show_decision(session.open_game()).comment, mentions("hit"));
    CHECK_THAT(session.keys("S").notice(), mentions("not been disclosed"));

    session.open_game().go_to("1");
    session.keys("H");
    CHECK(session.open_game().cursor().branch()->events.front().card == card_from_name("2C"));
    session.keys("S");
    session.sandbox.write("what-if.jsonl", round_as_test(session.open_game()));
    CHECK_NOTHROW(session.sandbox.output("blackjack verify what-if.jsonl"));

    session.open_game().go_to("3");
    CHECK_THAT(session.keys("H H H Enter").notice(), mentions("ends with its shoe"));
}

TEST_CASE("a fair game's hole card is shown once the record gives it and no card stands in for it before") {
    Session session(copy_old_fair_game);
    const ShownHand open = show_table(session.keys("V").open_game()).opponent;
    CHECK_FALSE(session.open_game().players_view());
    CHECK_FALSE(open.cards.at(1).card);
    CHECK(open.total == "4 showing");
    CHECK_FALSE(show_shoe(session.open_game()).dealt.back().card);

    session.open_game().go_to("8");
    CHECK(show_table(session.open_game()).opponent.cards.at(1).card == card_from_name("7S"));
    CHECK_FALSE(show_table(session.keys("V").open_game()).opponent.cards.at(1).card);
    CHECK(show_table(session.keys("Right Right").open_game()).opponent.cards.at(1).card == card_from_name("7S"));
}

TEST_CASE("an auditor who follows a fair game sees its shoe proved and counts no round twice") {
    Session session(import_example);
    session.keys("L");
    session.sandbox.output(resume + "--bet ask < /dev/null");
    REQUIRE(eventually([&] { return session.keys("").audit().verdict() == Verdict::verified && session.seq() == 76; }));
    CHECK(show_shoe(session.open_game()).proof == Proof::proved);
    CHECK(session.audit().games[0].tally.rounds() == 8);
    CHECK(session.open_game().results().latest.rounds() == 8);
    CHECK(session.open_game().sweep()->rounds_graded() == 8);
}

TEST_CASE("a card that is drawn by the move is proved at once and no hole card is shown before its reveal") {
    Session session(R"(head -n 18 "$ROOT/tests/cases/moves/casino.jsonl" | blackjack import -)");
    CHECK(session.audit().verdict() == Verdict::verified);
    CHECK_FALSE(show_table(session.open_game()).unproved);
    CHECK(show_shoe(session.open_game()).proof == Proof::proved);
    CHECK(show_record(session.open_game()).signer == example_house);
    CHECK_FALSE(show_table(session.keys("V").open_game()).opponent.cards.at(1).card);
    session.open_game().go_to("1");
    CHECK_FALSE(show_table(session.open_game()).opponent.cards.at(1).card);
    CHECK(show_table(session.keys("Right Right").open_game()).opponent.cards.at(1).card == card_from_name("9H"));
    CHECK_THROWS_WITH(question_for(Dialog::resume, session.workspace), mentions("signed by its player"));
}

TEST_CASE("a card that is drawn by the move says how, and who signed for it") {
    Session session(R"(blackjack import "$ROOT/tests/cases/moves/casino.jsonl")");
    const std::vector<Json> log = cases("moves/casino.jsonl");
    const auto drawing_of = [&](Seq seq) {
        session.open_game().cursor().go_to_event(seq);
        return show_record(session.open_game());
    };
    // The numbers are those of the pages' checker.
    const ShownRecord first = drawing_of(4);
    CHECK_THAT(first.drawing.at(0), mentions("move 1,") && mentions("number 35 of the 52 cards"));
    CHECK(first.drawing.at(1) == "The player signed the move, and the house its cards.");
    CHECK(first.evidence == decltype(first.evidence){{"secret", text(log[2]["secret"])},
                                                     {"signature", text(log[2]["client_seed"])},
                                                     {"player's key", text(log[0]["player"])},
                                                     {"house's key", example_house}});
    CHECK_THAT(drawing_of(7).drawing.at(0), mentions("Nobody knows the hole card"));
    CHECK(drawing_of(7).evidence.empty());
    CHECK_THAT(drawing_of(9).drawing.at(0), mentions("move 2,") && mentions("number 18 of the 45 cards"));
    CHECK(show_table(session.open_game()).opponent.cards.at(1).dealt_by == 9);
    CHECK(drawing_of(3).drawing.empty());

    Session cheated(R"(cp "$ROOT/tests/cases/moves/false/another-card.jsonl" .)", "another-card.jsonl");
    CHECK(show_record(cheated.keys("F").open_game()).drawing.empty());
}

TEST_CASE("a what-if by the move is an illustration that begins with the real move's cards") {
    Session session(R"(blackjack import "$ROOT/tests/cases/moves/casino.jsonl")");
    session.open_game().go_to("e17");
    CHECK(session.keys("D").open_game().cursor().branch()->events.front().card == card_from_name("6C"));
    CHECK_THAT(show_heading(session.open_game()).headline, mentions("as an illustration"));
    CHECK_THAT(session.keys("C").clipboard, mentions("illustration"));
    session.sandbox.write("what-if.jsonl", round_as_test(session.open_game()));
    CHECK_NOTHROW(session.sandbox.output("blackjack verify what-if.jsonl"));
    CHECK(session.keys("Enter").round() == 3);
}

TEST_CASE("a round of a cheating house stands beside the one that its secrets give") {
    Session session(R"(cp "$ROOT/tests/cases/moves/false/another-card.jsonl" .)", "another-card.jsonl");
    CHECK(session.audit().verdict() == Verdict::faulty);
    session.workspace.compare_with_engine();
    CHECK(session.keys("").workspace.view() == View::comparison);
}

TEST_CASE("the inspector checks a receipt's signature") {
    Session session(import_example);
    const std::vector<Json> log = cases("fair/game.jsonl");
    const auto paste = [&](Seq seq, const Json& sealed, const Json& signer) {
        session.clipboard = std::to_string(seq) + ":" + text(sealed["seal"]) + ":" + text(signer["signature"]);
        return session.keys("Ctrl+V").audit().text();
    };
    CHECK_THAT(paste(30, log[29], log[29]), mentions("the receipt holds"));
    CHECK_THAT(paste(31, log[30], log[30]), mentions("the receipt holds"));
    CHECK(paste(30, log[29], log[30]) == "RECEIPT FAILS");

    const auto mail = [&](const std::string& signature) -> Session& {
        session.clipboard =
            "See 30:" + text(log[29]["seal"]) + ":" + signature.substr(0, 50) + "\n> " + signature.substr(50);
        return session.keys("Ctrl+V");
    };
    CHECK(mail(text(log[30]["signature"])).audit().text() == "RECEIPT FAILS");
    CHECK_THAT(mail(text(log[29]["signature"]).substr(2)).notice(), mentions("signature is not 128 hex digits"));
    CHECK_THAT(mail(text(log[29]["signature"])).audit().text(), mentions("the receipt holds"));
}

TEST_CASE("the inspector saves the report that the command writes") {
    Session session(two_rounds);
    const auto save = [&](const std::string& file, std::size_t choice) {
        question_for(Dialog::save_report, session.workspace)->list(session.sandbox / file).pick(choice);
        return session.sandbox.read(file);
    };
    CHECK(save("round.html", 0) == session.sandbox.output("blackjack report --round 2"));
    CHECK(save("game.html", 1) == session.sandbox.output("blackjack report"));
    CHECK(save("seed.html", 2) == session.sandbox.output("blackjack report --all-cards"));
    CHECK_THROWS_WITH(save("round.html", 1), mentions("there already"));
}

}  // namespace blackjack::test
