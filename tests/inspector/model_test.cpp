#include "tests/inspector/session.hpp"

namespace blackjack::test {

TEST_CASE("the cursor steps by event and round and shoe in both directions") {
    Session session("blackjack play --seed 42 --strategy dealer --rounds 100");
    const Seq last = session.open_game().game().events();
    CHECK(session.seq() == last);
    CHECK(session.keys("Right").seq() == last);
    for (Seq seq = last; seq > 1; --seq) {
        REQUIRE(session.seq() == seq);
        session.open_game().cursor().step(-1);
    }
    CHECK(session.keys("Left").seq() == 1);
    CHECK(session.keys("Down").seq() == 7);  // the first decision
    CHECK(session.keys("Down Down Up").round() == 2);
    CHECK(session.keys("PgDn PgDn PgUp").open_game().cursor().state().shoe.number == 2);
    CHECK(session.keys("Up").open_game().cursor().state().shoe.number == 1);

    session.open_game().go_to("77");
    CHECK(session.round() == 77);
    session.open_game().go_to("e 345");
    CHECK(session.seq() == 345);
    session.open_game().go_to("Shoe 4");
    CHECK(show_shoe(session.open_game()).number == 4);
    CHECK_THROWS_WITH(session.open_game().go_to("101"), mentions("the game has 100 rounds"));
}

TEST_CASE("auto-play steps at its speed and an idle inspector has no timer") {
    Session session(two_rounds);
    CHECK_FALSE(session.workspace.next_update());
    session.keys("Home + Space");
    const Seq start = session.seq();
    const auto due = *session.workspace.next_update();
    CHECK_FALSE(session.workspace.update(due - std::chrono::milliseconds(1)));
    CHECK(session.workspace.update(due));
    CHECK(session.seq() == start + 1);
    CHECK(*session.workspace.next_update() - due == std::chrono::milliseconds(250));
}

TEST_CASE("the table and the shoe show the state at the cursor") {
    Session session("blackjack play --rules casino --bet 5 --cards '8S 6S 8H TS 3S TH TD 7S' --actions pds");
    const ShownTable table = show_table(session.open_game());
    REQUIRE(table.hands.size() == 2);
    CHECK(table.hands[0].result == "WIN +10");
    CHECK(table.hands[1].cards[0].dealt_by == 6);
    CHECK(table.opponent.total == "23, bust");
    const ShownShoe shoe = show_shoe(session.open_game());
    CHECK(shoe.dealt.size() == 8);
    CHECK(shoe.cut == 234);
    CHECK(shoe.left[9] == 21);
    CHECK(shoe.count == "Hi-Lo -1, true count -0.2");
    session.keys("u");
    CHECK_THAT(show_shoe(session.open_game(), *session.workspace.settings.count_system).count,
               mentions("KO -2") && !mentions("true count"));
    CHECK(session.keys("u u u u u u").workspace.settings.count_system->name == "hi-lo");
    CHECK(show_table(session.keys("Left Left").open_game()).opponent.cards.back().newest);
    const ShownHand dealer = show_table(session.keys("Home Down").open_game()).opponent;
    CHECK((dealer.cards.at(1).card && dealer.total == "6 showing"));
}

TEST_CASE("the count leaves out a hole card though all cards are shown") {
    Session session("blackjack play --cards '2 3 4 5' --actions s");
    session.open_game().cursor().go_to_event(7);
    REQUIRE_FALSE(session.open_game().players_view());
    CHECK(show_shoe(session.open_game()).dealt.size() == 4);
    CHECK(show_shoe(session.open_game()).count == "Hi-Lo +3, true count +1");
}

TEST_CASE("a count of zero has no sign") {
    Session session("blackjack play --cards 'T 9 2 8' --actions s");
    CHECK(show_shoe(session.open_game()).count == "Hi-Lo 0, true count 0");
    CHECK(signed_text(-0.0004, 3) == "0.000");
    CHECK(signed_text(-0.0006, 3) == "-0.001");
    CHECK(signed_text(10, 1) == "+10.0");
}

TEST_CASE("every box is shown and graded and can be asked what if") {
    Session session(
        "blackjack play --rules casino --set boxes=3 --bet 10,0,25 --cards 'T 8 6 6 8 T K 3 T T 7' --actions hpds");
    const ShownTable table = show_table(session.open_game());
    CHECK(table.boxes == std::vector<ShownBox>{{1, "10", "10"}, {2, "", ""}, {3, "25", "25"}});
    REQUIRE(table.hands.size() == 3);
    CHECK(table.hands[1].box == 3);
    CHECK(table.hands[1].result == "WIN +50");
    CHECK(table.hands[2].cards.size() == 2);

    session.search("total:16 action:any").everything();
    CHECK(show_table(session.open_game()).boxes[0].to_play);
    CHECK_THAT(show_decision(session.open_game()).comment, mentions("box 1 hit 16 against 6; standing"));
    CHECK(show_table(session.keys(".").open_game()).boxes[2].to_play);
    CHECK(show_table(session.keys(".").open_game()).boxes[0].to_play);
    CHECK(show_table(session.keys(". S").open_game()).hands[1].result == "LOSE -25");
    CHECK(session.keys("Enter").open_game().cursor().state().table.total_stake() == one_chip * 35);
}

TEST_CASE("in the player's view nothing depends on a hidden card or a later event or the seed") {
    Session one("blackjack play --seed one --cards '2S TS 3S 9D 4S 5S' --actions hhs");
    Session other("blackjack play --seed other --cards '2S TS 3S 6C 4S KH' --actions hs");
    for (Session* session : {&one, &other}) session->keys("V Home");
    for (Seq seq = 1; seq <= 8; ++seq) {
        INFO(seq);
        const bool same = one.everything() == other.everything();
        CHECK(same);
        CHECK(one.open_game().secrets().hides_seed());
        for (Session* session : {&one, &other}) session->keys("Right");
    }
    for (Session* session : {&one, &other}) session->keys("V Home Down");
    CHECK(show_table(one.open_game()) != show_table(other.open_game()));
}

TEST_CASE("an open round is in the player's view until asked otherwise") {
    Session session("blackjack play --seed 42 --rounds 2 --actions hh");
    CHECK_FALSE(show_table(session.open_game()).opponent.cards[1].card);
    CHECK_THAT(session.keys("H").notice(), mentions("still open"));
    CHECK(show_table(session.keys("Up").open_game()).opponent.cards[1].card);
    CHECK_THAT(show_record(session.keys("Home").open_game()).row, !mentions("seed"));
    CHECK(show_table(session.keys("End V").open_game()).opponent.cards[1].card);
}

TEST_CASE("a what-if plays on from the same shoe and never touches the log") {
    Session session(two_rounds);
    const std::string before = session.sandbox.output("blackjack export");
    CHECK_THAT(session.keys("S").notice(), mentions("starts at a decision"));
    session.keys("Home Down S");
    CHECK(cards_text(session.open_game().cursor().state().table.dealer) == "4D 5C 9H");
    const auto events = show_events(session.open_game());
    CHECK(events[6].in_branch);
    CHECK(events.back().text == "Player loses: bust with 22");
    CHECK(session.keys("Enter").round() == 2);
    CHECK(session.keys("Esc").seq() == 7);
    CHECK_THAT(session.keys("D").notice(), mentions("no doubling"));
    CHECK(session.sandbox.output("blackjack export") == before);
}

TEST_CASE("grades arrive later and a key finds each mistake in turn") {
    Session session("blackjack play --rounds 3 --cards 'A 9 6 T  T 7 9 T  T 6 T T 5' --actions ssh");
    CHECK(show_rounds(session.open_game(), 1, 3)[0].grade.mark == Mark::ungraded);
    session.everything();
    const auto rounds = show_rounds(session.open_game(), 1, 3);
    CHECK(rounds[0].grade.mark == Mark::mistake);
    CHECK(rounds[1].grade.mark == Mark::right);
    CHECK(session.keys("Home M").round() == 1);
    CHECK(show_decision(session.open_game()).comment ==
          "stood on soft 17 against 9; hitting was worth 0.27 chips more");
    CHECK(session.keys("M").round() == 3);
    CHECK_THAT(session.keys("M").notice(), mentions("this is the first"));
    CHECK(session.round() == 1);
    CHECK_THAT(*show_timeline(session.open_game()).back().without_luck,
               near(3 * -0.045414 - rounds[0].grade.cost - rounds[2].grade.cost, 1e-4));
}

TEST_CASE("a long game is graded whole only on request") {
    Session session("blackjack play --strategy dealer --rounds 2100");
    CHECK_FALSE(show_timeline(session.open_game()).back().without_luck);
    CHECK(show_timeline(session.keys("A").open_game()).back().without_luck);
}

TEST_CASE("search goes to the first match and steps through the rest") {
    Session session("blackjack play --seed 42 --strategy dealer --rounds 50");
    CHECK(session.search("round:7,20,31").round() == 7);
    CHECK(session.keys(". . .").round() == 7);
    CHECK(session.keys(",").round() == 31);
    CHECK_THROWS_WITH(session.search("colour:red"), mentions("'colour:red'"));
    CHECK(session.search("round:99").notice() == "No round matches.");
}

TEST_CASE("the audit says verified only when a whole check has passed") {
    CHECK(AuditReport().verdict() == Verdict::checking);
    CHECK(Session(two_rounds).audit().verdict() == Verdict::verified);
    const std::string log = std::string(two_rounds) + "; blackjack export | ";
    CHECK(Session(log + "head -n 1 > g.jsonl", "g.jsonl").audit().verdict() == Verdict::empty);
    CHECK(Session(log + "sed 's/,\"seal.*/}/' > g.jsonl", "g.jsonl").audit().verdict() == Verdict::unsealed);
    CHECK(Session(log + "sed '8s/{/[/' > g.jsonl", "g.jsonl").audit().verdict() == Verdict::faulty);

    Session tampered(log + "sed 's/\"9H\"/\"9S\"/' > g.jsonl", "g.jsonl");
    CHECK(tampered.keys("F").seq() == 8);
    const Fault fault = *show_record(tampered.open_game()).fault;
    CHECK_THAT(exhibit_text(fault.recorded), mentions("9S"));
    CHECK_THAT(exhibit_text(fault.expected), mentions("9H"));
}

TEST_CASE("no pane passes a damaged round off as sound or builds on it") {
    Session session(
        "blackjack play --seed 42 --strategy dealer --rounds 40; sqlite3 blackjack.db \"DROP TRIGGER "
        "events_no_update; UPDATE events SET net = 999 WHERE round = 2 AND net\"");
    OpenGame& game = session.open_game();
    game.go_to("2");
    CHECK(show_table(game).damaged);
    CHECK_THAT(show_record(game).damage, mentions("round 2 does not match its seal"));
    CHECK(show_rounds(game, 2, 1).front() == ShownRound{.number = 2, .hands = "damaged", .faulty = true});
    CHECK_THAT(session.keys("C").clipboard, mentions("DAMAGED"));
    CHECK_THROWS_WITH(save_as_test(game, session.sandbox / "test.jsonl"), mentions("does not match its seal"));

    game.go_to("4");
    session.everything();
    CHECK_FALSE(show_table(game).damaged);
    CHECK(show_shoe(game).rests_on_damage);
    CHECK_FALSE(show_decision(game).values);
    CHECK(show_rounds(game, 4, 1).front().grade.mark == Mark::none);
    CHECK_THAT(session.keys("S").notice(), mentions("round 2 does not match its seal"));

    game.go_to("shoe 2");
    CHECK_FALSE(show_shoe(game).rests_on_damage);
    CHECK(show_timeline(game).back().round == 1);
    CHECK_THAT(session.search("round:2").notice(), mentions("damaged ones were not searched"));
}

TEST_CASE("forged rules are neither shown nor used") {
    Session session(
        "blackjack play --rules casino --seed 42 --strategy dealer --rounds 90; sqlite3 blackjack.db \"DROP "
        "TRIGGER events_no_update; UPDATE events SET setup = replace(setup, '3:2', '6:5')\"");
    CHECK(show_table(session.open_game()).damaged);
    CHECK_THAT(show_table(session.open_game()).motto, !mentions("6:5"));
    for (const char* key : {"S", "M", "A"}) CHECK_THAT(session.keys(key).notice(), mentions("the start of game 1"));
    CHECK_THAT(session.keys("C").clipboard, mentions("the start of game 1") && !mentions("6:5"));
}

TEST_CASE("settings from release 1 are read and kept within bounds") {
    const Sandbox sandbox;
    sandbox.output("mkdir blackjack");
    sandbox.write("blackjack/inspector.conf", "width = 1500\nheight = 9\nzoom_percent = 125\nevents_per_second = 8\n");
    setenv("XDG_CONFIG_HOME", sandbox.path().c_str(), 1);
    CHECK(load_settings() == Settings{1500, Settings::least_height, 125, 8});
    sandbox.write("blackjack/inspector.conf", "[[[");
    CHECK(load_settings() == Settings{});
    const Settings changed{1600,  900, 150, 4, &count_systems().back(), {"/games/対局 \"1\".db", "/other.db"},
                           false, true};
    save_settings(changed);
    CHECK(load_settings() == changed);
}

TEST_CASE("a pasted receipt is checked in whichever game has it") {
    Session session(std::string(two_rounds) + "; blackjack play --strategy dealer");
    session.clipboard = " 21:b34063a22f051ea8e76779776551814c84f032eeacf5a8ba67cee26ac71681d3\n";
    CHECK(session.keys("Ctrl+V").audit().receipt_holds == true);
    CHECK(session.open_game().game().id() == GameId{1});
    CHECK(session.round() == 2);
    session.clipboard = "21:" + std::string(64, '0');
    CHECK(session.keys("Ctrl+V").audit().text() == "RECEIPT FAILS");
    CHECK(session.search("round:1").audit().text() == "VERIFIED: all 2 games");
    session.clipboard =
        "At 18:30 I got\n> 21:b34063a22f051ea8e76779776551814c\n> 84f032eeacf5a8ba67cee26ac71681d3. Why?";
    CHECK(session.keys("Ctrl+V").audit().text() == "VERIFIED: all 2 games and the receipt");
    session.clipboard = "Dear desk";
    CHECK_THAT(session.keys("Ctrl+V").notice(), mentions("cannot search for 'Dear'"));
}

TEST_CASE("a round is copied as text or saved as the excerpt that export writes") {
    Session session(two_rounds);
    CHECK_THAT(session.keys("C").clipboard, mentions("round 2") && mentions("Dealer hits: 16 is below 17"));
    save_as_test(session.open_game(), session.sandbox / "test.jsonl");
    CHECK(session.sandbox.read("test.jsonl") == session.sandbox.output("blackjack export --round 2"));
    CHECK_THROWS_WITH(save_as_test(session.open_game(), session.sandbox / "test.jsonl"), mentions("is there already"));
}

TEST_CASE("a copied round has its time and its faults and its receipt") {
    Session sound(two_rounds);
    CHECK_THAT(sound.keys("C").clipboard,
               mentions("blackjack.db, game 1") && mentions("2023-11-14 22:13:20 UTC") &&
                   mentions("Receipt: 21:b34063a22f051ea8e76779776551814c84f032eeacf5a8ba67cee26ac71681d3"));
    CHECK_THAT(sound.keys("V Left C").clipboard, !mentions("Receipt"));

    Session tampered(two_rounds + edit("UPDATE events SET card = '9S' WHERE seq = 8"));
    CHECK_THAT(tampered.keys("F C").clipboard, mentions("Damage in the cards at event 8") && mentions("recorded") &&
                                                   mentions("9S") && mentions("9H") &&
                                                   mentions("which this round does not match"));
}

TEST_CASE("a test saved in a what-if is the what-if") {
    Session session(two_rounds);
    session.keys("Home Down S Left Left");
    CHECK(suggested_test_file(session.open_game()).filename() == "game-1-round-1-what-if.jsonl");
    save_as_test(session.open_game(), session.sandbox / "test.jsonl");
    CHECK_THAT(session.sandbox.output(
                   "blackjack regress test.jsonl; blackjack verify test.jsonl; blackjack replay test.jsonl"),
               mentions("1 passed") && mentions("Player stands") && !mentions("Player hits"));
    CHECK_THAT(session.sandbox.read("test.jsonl"), !mentions("origin"));

    session.keys("Right Right Enter");
    CHECK_THROWS_WITH(round_as_test(session.open_game()), mentions("what-if is not finished"));
}

TEST_CASE("a game that is followed live grows and is audited as it does") {
    Session session("blackjack play --seed 42 --actions h");
    session.keys("L");
    session.sandbox.output("blackjack play --resume --strategy dealer --rounds 60");
    CHECK(eventually([&] { return session.keys("").round() == 60; }));
    CHECK(session.audit().verdict() == Verdict::verified);
    CHECK(session.open_game().sweep()->rounds_graded() == 60);
}

TEST_CASE("a bad file gives a notice and leaves the open game as it was") {
    Session session(std::string(two_rounds) + "; echo hello > notes.txt; mkdir more; touch more.jsonl");
    for (const char* file : {"notes.txt", "missing.db", "more", "more.jsonl"}) {
        session.workspace.open({session.sandbox / file});
        CHECK_THAT(session.keys("").notice(), mentions(file));
        CHECK(session.seq() == 21);
    }
    CHECK(session.keys("Ctrl+D").open_game().game().last_round() == 200);
}

}  // namespace blackjack::test
