// Settling a complaint, and a folder of tests.
#include "tests/inspector/session.hpp"
#include "tests/support/server.hpp"

namespace blackjack::test {
namespace {

/// Box 1 doubles and wins. Box 3 splits, and wins one hand and pushes the other.
constexpr const char* two_boxes =
    "blackjack play --rules casino --set boxes=3 --bet 10,0,25 --bankroll 500 --label Ann "
    "--cards '6 9 7 5 9 T T T 8' --actions dpss";

/// For this process, while it lives.
class TimeZone {
public:
    explicit TimeZone(const char* zone) { set(zone); }
    TimeZone(const TimeZone&) = delete;
    TimeZone& operator=(const TimeZone&) = delete;
    ~TimeZone() { set("UTC"); }

private:
    static void set(const char* zone) {
        setenv("TZ", zone, 1);
        tzset();
    }
};

}  // namespace

TEST_CASE("a finished round has a statement which a copy and a report carry for all boxes or one") {
    Session session(two_boxes);
    const ShownStatement statement = show_statement(session.keys("Home Down").open_game());
    CHECK(statement.boxes == std::vector<Statement>{{1, one_chip * 10, one_chip * 10, one_chip * 20},
                                                    {3, one_chip * 25, one_chip * 25, one_chip * 25}});
    CHECK(statement.balance == "Balance 500 before, 545 after");
    CHECK(show_statement(session.keys("S").open_game()).boxes.empty());
    CHECK(show_statement(session.keys("Esc V").open_game()).boxes.empty());

    const auto first_box = mentions("Box 1: staked 10, added 10, won +20, returned 40");
    const auto third_box = mentions("Box 3: staked 25, added 25, won +25, returned 75");
    CHECK_THAT(session.keys("V C").clipboard, first_box && third_box);
    CHECK_THAT(session.keys("3 C").clipboard, third_box && !mentions("Box 1") && mentions("545 after (all boxes)"));
    question_for(Dialog::save_report, session.workspace)->list(session.sandbox / "box.html").pick(0);
    CHECK(session.sandbox.read("box.html") == session.sandbox.output("blackjack report --round 1 --box 3"));
    CHECK_THAT(session.keys("2 C").clipboard, mentions("Box 2 had no stake"));
    CHECK(session.search("action:split").open_game().box() == 3);
    CHECK_THAT(session.keys("4").notice(), mentions("no box 4"));
    CHECK_THAT(session.keys("0 C").clipboard, first_box);
}

TEST_CASE("a damaged round's statement says so and no balance rests on it") {
    Session session(two_boxes + std::string("; blackjack play --resume --strategy basic") +
                    edit("UPDATE events SET net = 1500 WHERE round = 1 AND net = 2000"));
    CHECK(show_statement(session.open_game()).balance.empty());
    CHECK(show_table(session.open_game()).balance.empty());
    const ShownStatement statement = show_statement(session.keys("Up").open_game());
    CHECK((statement.is_damaged && statement.balance.empty()));
    CHECK(statement.boxes.at(0).won == one_chip * 15);
    CHECK_THAT(session.keys("C").clipboard, mentions("DAMAGED") && !mentions("Balance"));
    const ShownRecord short_paid = show_record(session.keys("F").open_game());
    CHECK(short_paid.recorded == "Box 1 wins 15: 21 beats 17");
    CHECK(short_paid.expected == "Box 1 wins 20: 21 beats 17");
}

TEST_CASE("the form finds a complaint and its matches show whose they are") {
    Session session(std::string(two_boxes) + "; " + replace_all(two_boxes, "Ann", "'Bob \"B\" Lee'"));
    session.submit(Dialog::find, {{"Play", "double"}, {"On a total of", "11"}, {"Against", "7"}, {"Result", "win"}});
    CHECK(session.open_file().query() == "action:double total:11 up:7 outcome:win");
    REQUIRE(session.open_file().search()->count() == 2);
    const ListedMatch match = session.open_file().search()->at(0);
    CHECK(std::tuple(*match.label, match.bet, match.net) == std::tuple("Ann", one_chip * 10, one_chip * 20));
    CHECK(show_rounds(session.open_game(), 1, 1).front().bet == "35");

    session.submit(Dialog::find, {{"Label", "Bob \"B\" Lee"}, {"When", "2023-11-14 22:00..23:00"}, {"Bet", "25"}});
    CHECK(session.open_file().search()->count() == 1);
    CHECK(session.game() == 2);
    session.submit(Dialog::find, {{"On a total of", "11"}});
    CHECK(session.open_file().search()->count() == 2);
    CHECK_THROWS_WITH(session.submit(Dialog::find, {{"When", "soon"}}), mentions("'time:soon'"));
}

TEST_CASE("times are local and say so until they are switched to UTC") {
    const TimeZone tokyo("JST-9");
    Session session(two_rounds);
    const GameRow row = session.open_file().games().rows().at(0);
    CHECK(row.cell(Column::started, session.workspace.zone) == "2023-11-15 07:13 JST");
    CHECK_THAT(session.keys("C").clipboard, mentions("2023-11-15 07:13:20 JST"));
    CHECK(session.search("2023-11-15").open_file().search()->count() == 2);
    CHECK(session.keys("Z").open_file().search()->count() == 0);
    CHECK_THAT(session.keys("C").clipboard, mentions("2023-11-14 22:13:20 UTC"));
}

TEST_CASE("a server's write wakes the window and its games are listed and checked") {
    const Sandbox sandbox;
    const Server server(sandbox);
    std::atomic<bool> is_woken = false;
    Workspace workspace([&] { is_woken = true; });
    // As the window does, it sleeps unless it is woken or a timer is due.
    const auto comes_to = [&](const std::string& verdict) {
        return eventually([&] {
            if (is_woken.exchange(false) || workspace.next_update()) workspace.update(Clock::now());
            return workspace.open_file() != nullptr && workspace.open_file()->audit().text() == verdict &&
                   !workspace.next_update();
        });
    };
    workspace.open({sandbox / "blackjack.db"});
    REQUIRE(comes_to("NO GAMES YET"));
    CHECK(window_title(workspace) == "blackjack.db - NO GAMES YET - Blackjack Inspector");
    CHECK_THROWS_WITH(workspace.current_game(), mentions("No game has been played"));
    Guest(server).play(server, 3);
    REQUIRE(comes_to("VERIFIED: 1 game"));
    Guest guest(server);
    guest.play(server, 5);
    REQUIRE(comes_to("VERIFIED: all 2 games"));
    CHECK(workspace.open_file()->games().selected() == GameId{2});
    sandbox.output(edit("UPDATE events SET stake = 77700 WHERE game = 1 AND seq = 3"));
    CHECK(comes_to("DAMAGE in game 1 of 2"));
}

TEST_CASE("a file with no games can be played in and is checked like any other") {
    Session session(two_rounds + edit("DELETE FROM events; DELETE FROM seals"));
    REQUIRE(session.audit().text() == "NO GAMES YET");
    SECTION("a new game") {
        pick(*session.submit(Dialog::new_game), "Yes");
        CHECK(session.workspace.view() == View::table);
    }
    SECTION("its triggers") {
        session.sandbox.output(R"sh(sqlite3 blackjack.db "SELECT 'DROP TRIGGER ' || name || ';' FROM sqlite_schema
                                    WHERE type = 'trigger'" > drop.sql; sqlite3 blackjack.db < drop.sql)sh");
        CHECK(session.keys("").audit().text() == "DAMAGE in the file");
    }
}

TEST_CASE("a database that is moved away is not called damaged") {
    Session session(two_rounds);
    session.sandbox.output("mv blackjack.db moved.db");
    CHECK(session.keys("").audit().text() == "THE FILE CANNOT BE READ");
    CHECK_THAT(session.keys("F").notice(), mentions("blackjack.db"));
    session.sandbox.output("mv moved.db blackjack.db");
    CHECK(session.keys("").audit().text() == "VERIFIED: 1 game");
}

TEST_CASE("a file can be closed once its folder is gone") {
    Session session("mkdir gone; cd gone; " + std::string(two_rounds) + "; blackjack export > a.jsonl", "gone/a.jsonl");
    session.sandbox.output("rm -r gone");
    CHECK(session.keys("").audit().text() == "CHANGED: open it again");
    CHECK(session.keys("Ctrl+D").open_file().title() == "demo");
}

TEST_CASE("the verdict says when only what was added has been checked") {
    Session session(two_rounds);
    session.sandbox.output("blackjack play --strategy dealer");
    FileAudit audit(session.open_file().file(), [] {});
    const auto finish = [&] { REQUIRE(eventually([&] { return audit.collect(), !audit.busy(); })); };
    finish();
    session.sandbox.output("blackjack play --strategy dealer");
    audit.note_write();
    audit.keep_up(Clock::time_point());
    finish();
    CHECK(audit.report().text() == "VERIFIED: all 3 games, then each new round");
    audit.keep_up(audit.next_check().value());
    finish();
    CHECK(audit.report().text() == "VERIFIED: all 3 games");
    CHECK_FALSE(audit.next_check());
}

TEST_CASE("a folder of logs is run as tests and each failure stands beside the engine's round") {
    Session session(std::string(two_rounds) + R"sh(; mkdir -p suite/old; cp blackjack.db suite; cd suite
        blackjack export > a-good.jsonl; echo hello > notes.jsonl
        sed -E 's/"outcome":"lose"/"outcome":"win"/' a-good.jsonl > old/bug.jsonl)sh",
                    "suite");
    REQUIRE(session.workspace.view() == View::tests);
    const TestFolder& tests = *session.workspace.tests();
    CHECK(tests.verdict() == "2 OF 4 TESTS FAIL");
    std::string names;
    for (const TestedRecord& test : tests.results()) names += test.name + (test.passes() ? " passes; " : " fails; ");
    CHECK(names == "notes.jsonl fails; old/bug.jsonl fails; a-good.jsonl passes; blackjack.db, game 1 passes; ");
    CHECK_THAT(tests.results()[0].failure, mentions("not a blackjack log"));
    CHECK(tests.comparison() == nullptr);

    session.keys("Down");
    CHECK_THAT(session.sandbox.run("blackjack regress suite/old").out, mentions(tests.results()[1].failure));
    const auto [recorded, engine] = tests.comparison()->shown();
    CHECK_THAT(recorded.line, mentions("outcome win"));
    CHECK_THAT(engine.line, mentions("outcome lose"));
    CHECK(session.keys("Enter").open_file().title() == "bug.jsonl");
    CHECK(session.round() == 1);
    CHECK(session.keys("B").workspace.view() == View::tests);

    session.sandbox.output("rm suite/notes.jsonl; blackjack regress --update suite/old");
    CHECK(session.keys("A").workspace.tests()->verdict() == "ALL 3 TESTS PASS");
    session.sandbox.output("rm -r suite/*");
    CHECK(session.keys("A Enter Down").workspace.tests()->verdict() == "NOTHING TO TEST");
}

}  // namespace blackjack::test
