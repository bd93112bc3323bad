// What covers a whole file: the list, the audit, the search, the findings and comparisons.
#include "tests/inspector/session.hpp"
#include "tests/support/players.hpp"

namespace blackjack::test {
namespace {

/// Game N has N + 2 rounds, and starts at 22:13:20 plus N hours.
const std::string five_games =
    "for n in 1 2 3 4 5; do SOURCE_DATE_EPOCH=$((1700000000 + 3600 * n)) blackjack play --rules casino --seed $n "
    "--strategy dealer --rounds $((n + 2)); done\n";

std::string column(const Session& session, Column wanted) {
    std::string cells;
    const GameList& games = session.open_file().games();
    for (std::size_t row = 0; row < games.rows().size(); ++row) cells += games.in_order(row).cell(wanted) + ";";
    return cells;
}

const ShownEvent& parting_of(const ShownSide& side) {
    const auto found = std::ranges::find_if(side.events, &ShownEvent::parts);
    REQUIRE(found != side.events.end());
    return *found;
}

std::string all_text(const std::array<ShownSide, 2>& sides) {
    std::string text;
    for (const ShownSide& side : sides) {
        text += side.line;
        for (const ShownEvent& event : side.events) text += event.text;
        for (const ShownCard& card : side.table.opponent.cards) text += card.card ? with_symbol(*card.card) : "";
    }
    return text;
}

}  // namespace

TEST_CASE("a file of several games opens on their list which sorts by any column") {
    Session session(five_games);
    REQUIRE(session.workspace.view() == View::list);
    CHECK(session.audit().text() == "VERIFIED: all 5 games");
    CHECK(column(session, Column::rounds) == "7;6;5;4;3;");
    const GameRow& newest = session.open_file().games().in_order(0);
    CHECK(newest.cell(Column::started) == "2023-11-15 03:13 UTC");
    CHECK(newest.cell(Column::rules) == "casino");
    CHECK_THAT(session.sandbox.output("blackjack stats --game 5 | tr -s ' '"),
               mentions(newest.cell(Column::luck) + " " + newest.cell(Column::accuracy)) &&
                   mentions(" " + newest.cell(Column::result) + " "));

    CHECK(column(session.keys("Space"), Column::game) == "1;2;3;4;5;");
    session.open_file().games().sort_by(Column::result);
    const GameList& games = session.open_file().games();
    for (std::size_t row = 1; row < 5; ++row)
        CHECK(games.in_order(row - 1).audited.tally.net >= games.in_order(row).audited.tally.net);

    CHECK(session.keys("Left Left End Up Enter").game() == 2);
    CHECK(session.round() == 4);
    CHECK(session.keys("Up B Enter").round() == 3);
    session.workspace.open({.file = session.sandbox / "blackjack.db", .round = 2});
    CHECK(session.keys("").game() == 5);
    CHECK(session.round() == 2);
}

TEST_CASE("the badge is not green while any game is faulty or unchecked and a key walks every fault") {
    Session session(five_games + edit("UPDATE events SET net = 1 WHERE game = 2 AND round = 2 AND net IS NOT NULL"));
    CHECK(OpenFile(GameFile::open(session.sandbox / "blackjack.db"), {}, [] {}).audit().text() ==
          "CHECKING 5 games: 0%");
    CHECK(session.keys("Enter").audit().text() == "DAMAGE in game 2 of 5");
    CHECK(column(session, Column::result).find(";;") != std::string::npos);

    session.sandbox.output(
        edit("UPDATE events SET at = '2020-01-01T00:00:00Z' WHERE game = 4 AND round = 3 AND at IS NOT NULL; "
             "DELETE FROM events WHERE game = 3; DELETE FROM seals WHERE game = 3"));
    CHECK(session.keys("").audit().text() == "DAMAGE in 2 of 4 games");
    std::string visited;
    for (int step = 0; step < 5; ++step) {
        session.keys("F");
        visited += session.notice().empty()
                       ? std::to_string(session.game()) + "/" + std::to_string(session.round()) + " "
                       : session.notice() + " ";
    }
    CHECK(visited == "2/2 2/2 4/3 game 3: it is missing, though there is a game 4 2/2 ");
    CHECK(session.keys("Shift+F Shift+F").game() == 4);
}

TEST_CASE("a file that is written to while it is open is audited again") {
    Session session(five_games);
    session.keys("Enter Up");
    session.sandbox.output(edit("UPDATE events SET net = 1 WHERE game = 5 AND round = 2 AND net IS NOT NULL"));
    session.workspace.update(Clock::now() + std::chrono::minutes(1));
    CHECK(session.audit().verdict() != Verdict::verified);
    CHECK(session.keys("").audit().text() == "DAMAGE in game 5 of 5");
    CHECK(show_table(session.keys("F").open_game()).damaged);

    session.sandbox.output(
        "blackjack play --resume --game 1 --strategy dealer --rounds 50; blackjack play --strategy dealer");
    CHECK(column(session.keys(""), Column::rounds) == "1;;6;5;4;53;");
    CHECK(session.open_file().statistics_are_stale());

    session.keys("L").sandbox.output(edit("UPDATE events SET net = 1 WHERE game = 3 AND net IS NOT NULL"));
    CHECK(session.keys("").keys("L").audit().text() == "DAMAGE in 2 of 6 games");
}

TEST_CASE("a log that is changed while it is open loses its badge") {
    Session session(std::string(two_rounds) + "; blackjack export > game.jsonl", "game.jsonl");
    session.sandbox.output("sed -i 8d game.jsonl");
    CHECK(session.keys("").audit().text() == "CHANGED: open it again");
    CHECK(session.audit().verdict() != Verdict::verified);
}

TEST_CASE("going to a fault gives away no open round") {
    Session session("blackjack play --seed 4242x --rounds 2 --cards 'T T T T 2 T 3 9D' --actions s" +
                    edit("UPDATE events SET card = '2C' WHERE face_down AND round = 2"));
    CHECK_THAT(session.keys("F C").clipboard, mentions("Damage in the cards") && !mentions("9D") && !mentions("2♣"));
    CHECK(session.open_game().secrets().hides_seed());
}

TEST_CASE("search covers the file and lands on the decision that matched") {
    Session session(five_games +
                    "SOURCE_DATE_EPOCH=1700073000 blackjack play --cards '7 T 5 9 4 2' --actions hhs\n"
                    "SOURCE_DATE_EPOCH=1800037800 blackjack play --cards 'T K 6 9' --actions s");
    session.search("total:16 up:T action:any time:18:25..18:35");
    REQUIRE(session.open_file().search()->count() == 2);
    CHECK(session.game() == 6);
    CHECK(player_view(session.open_game().cursor().state()).hand().size() == 3);
    session.everything();
    CHECK(show_decision(session.open_game()).played == Action::hit);
    CHECK(clock_text(*show_rounds(session.open_game(), 1, 1).front().at, Zone::utc) == "18:30");
    CHECK(current_match(session.keys(".").workspace) == 1);
    CHECK(session.game() == 7);
    CHECK(session.keys(".").game() == 6);

    CHECK(session.search("round:1").game() == 6);  // from the game on screen
    CHECK(session.keys(",").game() == 5);
}

TEST_CASE("findings are listed with their charts and lead to their games") {
    Session session(five_games);
    CHECK(show_findings(session.open_file()).front().answer == Answer::too_little);
    const Rules rules = preset("casino");
    std::mt19937_64 random(1);
    record(Database::open_to_write(session.sandbox / "blackjack.db"),
           {{"cheat", rules}, 300, next_card_cheat(rules, 1, random)});
    session.keys("").keys("A");
    const ShownFinding finding = show_findings(session.open_file()).front();
    CHECK(finding.title() == "Game 6: next card");
    CHECK(finding.what->chart.front().count.observed > finding.what->chart.front().count.expected);
    CHECK_THAT(column(session, Column::verdict), mentions("finding;✓"));
    go_to_finding(session.keys("End").workspace, 0);
    CHECK(session.game() == 6);
}

TEST_CASE("two records are set side by side from where they part") {
    Session session(
        "blackjack play --seed 42 --rounds 3 --actions hhss; blackjack play --seed 42 --rounds 3 --actions hhhs\n"
        "blackjack export --game 1 > one.jsonl");
    session.workspace.compare_with({session.sandbox / "one.jsonl"});
    REQUIRE(session.keys("").workspace.view() == View::comparison);
    const SideBySide& comparison = *session.workspace.comparison();
    CHECK_THAT(session.sandbox.run("blackjack diff 2 one.jsonl").out, mentions(comparison.summary()));
    const auto [left, right] = comparison.shown();
    CHECK(left.name == "blackjack.db, game 2");
    CHECK_THAT(parting_of(left).text, mentions("Player hits"));
    CHECK_THAT(parting_of(right).text, mentions("Player stands"));
    CHECK(left.table.hands[0].cards.size() == right.table.hands[0].cards.size() + 1);
    session.keys("Down");
    CHECK(comparison.round() == 3);
    session.keys("Home Left");
    CHECK(comparison.shown()[0].table == comparison.shown()[1].table);
    CHECK(session.keys("Esc").workspace.view() == View::list);

    session.keys("Down").workspace.compare_with({session.sandbox / "one.jsonl"});
    CHECK_THAT(session.keys("").notice(), mentions("are the same"));
    session.workspace.compare_with({session.sandbox / "missing.jsonl"});
    CHECK_THAT(session.keys("").notice(), mentions("missing.jsonl"));
}

TEST_CASE("a comparison gives away no open round") {
    const std::string play = "blackjack play --seed 4242x --cards '2 T 3 9D 4 5' --rounds 2 --actions ";
    Session session(play + "h; " + play + "ss; " + play + "h --set decks=4");
    for (const auto& [one, other] : {std::pair(1, 2), std::pair(2, 1), std::pair(2, 3)}) {
        session.workspace.choose_game(GameId{one});
        session.workspace.compare_with({session.sandbox / "blackjack.db", GameId{other}});
        session.keys("");
        for (int step = 0; step < 30; ++step) {
            INFO(one << " " << other << " " << step);
            CHECK_THAT(all_text(session.keys("Right").workspace.comparison()->shown()),
                       !mentions("9♦") && !mentions("9D") && !mentions("4242x"));
        }
    }
}

TEST_CASE("a failing regression log is set beside what the engine plays") {
    const std::string log = std::string(two_rounds) + "; blackjack export | sed -E ";
    Session session(log + R"sh('s/"outcome":"lose"/"outcome":"win"/; s/,"(seal|at)":"[^"]*"//g' > bug.jsonl)sh",
                    "bug.jsonl");
    REQUIRE(session.keys("E").workspace.view() == View::comparison);
    const auto [recorded, engine] = session.workspace.comparison()->shown();
    CHECK_THAT(recorded.line, mentions("outcome win"));
    CHECK_THAT(session.sandbox.run("blackjack regress bug.jsonl").out, mentions("a win is now a bust"));
    CHECK_THAT(engine.line, mentions("outcome lose, reason player_bust"));
    CHECK(recorded.table.damaged);
    CHECK_THAT(session.workspace.comparison()->summary(), mentions("fails: a win is now a bust"));

    Session cut_short(log + "'10d' > bug.jsonl", "bug.jsonl");
    CHECK(cut_short.keys("E").workspace.comparison()->round() == 1);
    CHECK_THAT(Session(two_rounds).keys("E").notice(), mentions("is what the engine plays"));
}

}  // namespace blackjack::test
