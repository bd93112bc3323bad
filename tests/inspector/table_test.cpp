// Playing and drilling in the window.
#include <blackjack/files.hpp>

#include "model/shown_play.hpp"
#include "tests/inspector/session.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

std::string bets_of(const Session& session) {
    std::string bets;
    for (const auto& [box, typed] : session.workspace.play()->bets()) bets += typed.text() + " ";
    return bets;
}

void resume(Session& session) { pick(*question_for(Dialog::resume, session.workspace), "Yes"); }

void finish_round(Session& session) {
    const Recorder& game = session.workspace.play()->game();
    while (game.state().table.open) session.keys(player_view(game.state()).legal.contains(Action::decline) ? "N" : "S");
}

std::string summary_of(const Session& session) {
    const ShownSummary summary = show_summary(*session.workspace.play(), session.open_game());
    std::string text = summary.headline;
    for (const std::string& line : summary.lines) text += "\n" + line;
    return text;
}

}  // namespace

TEST_CASE("a new game takes any rules and limits and label and is recorded like any other") {
    Session session(two_rounds);
    const std::string file = session.sandbox / "new.db";
    const auto start = [&](std::map<std::string_view, std::string> typed) {
        typed.emplace("Record in", file);
        return session.submit(Dialog::new_game, typed);
    };
    CHECK_THROWS_WITH(start({{"Change", "dekcs=2"}}), mentions("dekcs"));
    CHECK_THROWS_WITH(start({{"Bankroll", "1,00"}}), mentions("Bankroll cannot be '1,00'"));
    CHECK_THROWS_WITH(start({{"Least bet", "50"}, {"Largest bet", "5"}}), mentions("bet"));
    CHECK_THROWS_WITH(start({{"Cards", "seed"}}), mentions("seed"));
    CHECK_FALSE(std::filesystem::exists(file));

    CHECK_FALSE(start({{"Change", "decks = 2, surrender=true"},
                       {"Boxes", "2"},
                       {"Bankroll", "2,500"},
                       {"Least bet", "5"},
                       {"Largest bet", "50"},
                       {"Label", "Ann, table 3"},
                       {"Cards", "seed"},
                       {"Seed", "42"}}));
    finish_round(session.keys("Enter"));
    CHECK_THAT(
        session.sandbox.output(
            "blackjack play --db new.db --rules casino --set decks=2 --set surrender=true --set boxes=2 --seed 42 "
            "--bankroll 2500 --min-bet 5 --max-bet 50 --actions ss >&2; blackjack diff --db new.db 1 2\n"
            "blackjack games --db new.db --game 1"),
        mentions("Ann, table 3") && mentions("by person"));
}

TEST_CASE("changes to the rules add up as they are clicked, and a digit picks a number") {
    Session session(two_rounds);
    Form form = question_for(Dialog::new_game, session.workspace)->form;
    Field& change = form.field("Change");
    for (const std::size_t index : {1U, 2U, 3U, 2U}) change.click(index);
    CHECK(change.value() == "decks=2 surrender=true");
    CHECK((change.has_chosen(1) && !change.has_chosen(2) && !change.has_chosen(0)));
    change.click(0);
    CHECK(change.value().empty());
    for (const Suggestion& each : change.suggestions) {
        if (!each.value.empty()) CHECK(choose_rules("casino", std::array{each.value}) != preset("casino"));
    }
    form.field("Boxes").press("7");
    CHECK(form.value_of("Boxes") == "7");
}

TEST_CASE("leave is asked to write to a file until a game has been played in it") {
    Session session(two_rounds);
    const std::string before = session.sandbox.read("blackjack.db");
    const Next leave = session.submit(Dialog::new_game);
    REQUIRE(leave);
    CHECK(leave->title == "Write to blackjack.db?");
    CHECK(leave->explanation == (session.sandbox / "blackjack.db").string());
    const Next elsewhere = leave->list("").pick(leave->selected);
    CHECK(elsewhere->form.fields.at(elsewhere->selected).name == "Record in");
    CHECK((session.sandbox.read("blackjack.db") == before));

    pick(*leave, "Yes");
    CHECK(session.workspace.view() == View::table);
    CHECK_FALSE(session.keys("Esc Enter").submit(Dialog::new_game));
    CHECK(session.game() == 3);
    CHECK_FALSE(question_for(Dialog::resume, session.keys("Esc Enter").workspace));
    CHECK(session.workspace.view() == View::table);

    session.workspace.read_only = true;
    CHECK_THROWS_WITH(question_for(Dialog::new_game, session.workspace), mentions("--read-only"));
    CHECK_THROWS_WITH(pick(*leave, "Yes"), mentions("--read-only"));
}

TEST_CASE("no leave is asked for a file that was just played in at the terminal") {
    const int minutes_ago = GENERATE(5, 90);
    Session session("echo q | SOURCE_DATE_EPOCH=$(($(date +%s) - 60 * " + std::to_string(minutes_ago) +
                    ")) blackjack play --seed 42");
    CHECK((question_for(Dialog::resume, session.workspace) == nullptr) == (minutes_ago == 5));
}

TEST_CASE("a bet is typed for every box or for one and is never changed unseen") {
    Session session(
        "blackjack play --rules casino --set boxes=3 --seed 1 --bankroll 200 --min-bet 5 --max-bet 100 "
        "--strategy basic");
    resume(session);
    CHECK(bets_of(session) == "5 5 5 ");
    CHECK(bets_of(session.keys("2 5")) == "25 25 25 ");
    CHECK(bets_of(session.keys("Left 1 0 7 Backspace")) == "10 25 25 ");
    CHECK(bets_of(session.keys("Left - - - - -")) == "10 0 25 ");
    CHECK(bets_of(session.keys("Left +")) == "10 0 50 ");

    const Seq before = session.seq();
    CHECK_THAT(session.keys("1 0 1 Enter").notice(), mentions("100"));
    CHECK_THAT(session.keys("7 . 5 Enter").notice(), mentions("'7.5' is not a bet"));
    CHECK(session.seq() == before);
    session.keys("4 0 Enter 9");
    CHECK(stakes_on(session.open_game().cursor().state().table) == std::vector{one_chip * 10, Money{}, one_chip * 40});
    finish_round(session);
    CHECK(bets_of(session) == "10 0 40 ");
}

TEST_CASE("stopping gives a summary from which one plays on or reviews") {
    Session session("blackjack play --rules casino --bet 10 --bankroll 100 --cards 'A 9 6 T  T 7 9 T' --actions ''");
    resume(session);
    CHECK(session.keys("Left Up B F").seq() == 7);
    CHECK(session.keys("V").workspace.play()->shows_hint);
    CHECK_FALSE(session.keys("S").workspace.play()->shows_hint);
    CHECK(chips_in_hand_text(*session.workspace.play()) == "Balance 90");

    REQUIRE(session.keys("Enter Esc").workspace.view() == View::summary);
    CHECK_THAT(summary_of(session), mentions("You are down 10 chips after 1 round") && mentions("1 big mistake cost") &&
                                        mentions("stood on soft 17") && mentions("Round 2 is not finished"));
    CHECK(session.notice().empty());
    CHECK(session.keys("S").round() == 2);
    CHECK_THAT(summary_of(session.keys("K S Esc")), mentions("You are even after 2 rounds"));
    CHECK_THAT(session.sandbox.output("blackjack verify --receipt " + session.keys("C").clipboard),
               mentions("Verified"));
    CHECK(session.keys("Enter").workspace.view() == View::game);
    CHECK(session.open_file().tab == Tab::mistakes);
    CHECK_FALSE(session.open_game().players_view());
}

TEST_CASE("the chart marks the cell of the hand in play") {
    Session session("blackjack play --rules casino --cards '8 A 8 7 3' --actions ''");
    resume(session);
    const auto chart = [&] { return show_chart(*session.keys("").workspace.play(), {}, true).value(); };
    CHECK_FALSE(chart().current);  // insurance
    session.keys("N");
    CHECK(cell_label(Opponent::dealer, chart().current.value()) == "pair 8 against A");
    CHECK(chart().chart == best_chart(preset("casino")));
    session.keys("P");
    CHECK(cell_label(Opponent::dealer, chart().current.value()) == "hard 11 against A");
    CHECK((session.keys("T C").workspace.settings.shows_chart && !session.workspace.settings.shows_count));
}

TEST_CASE("a fair game is started with the key beside its file and a new seed for each move") {
    Session session(two_rounds);
    const std::string file = session.sandbox / "fair.db";
    CHECK_THROWS_WITH(
        session.submit(Dialog::new_game, {{"Cards", "fair"}, {"House's key", "typo.pem"}, {"Record in", file}}),
        mentions("typo.pem"));
    session.submit(Dialog::new_game, {{"Cards", "fair"}, {"Record in", file}});
    for (int round = 0; round < 3; ++round) finish_round(session.keys("Enter"));
    const Next key = question_for(Dialog::resume, session.keys("Esc Enter").workspace);
    CHECK_FALSE(key->answer(key->typed));
    const Json game = Json::parse(session.sandbox.output("blackjack verify --json --db fair.db"))["games"][0];
    CHECK(game["house"] == hex_text(HouseKey::read(session.sandbox / "house.pem").public_key()));
    CHECK(game["rounds"] == 3);
    CHECK(game["moves_with_old_seed"] == 0);
}

TEST_CASE("a fair game is resumed with its house's key, and without a note only if it is the newest copy") {
    Session session(
        "blackjack keygen house.pem; blackjack keygen other.pem\n"
        "XDG_STATE_HOME=$PWD/elsewhere blackjack play --house-key house.pem --rules duel --actions ''");
    const Next key = pick(*question_for(Dialog::resume, session.workspace), "Yes");
    REQUIRE(key);
    CHECK_THROWS_WITH(key->answer(session.sandbox / "other.pem"), mentions("key"));
    const Next newest = key->answer(session.sandbox / "house.pem");
    REQUIRE(newest);
    CHECK(titles(*newest).at(newest->selected) == "No");
    CHECK(session.workspace.play() == nullptr);
    pick(*newest, "Yes");
    finish_round(session);
    CHECK_THAT(session.sandbox.output("blackjack verify --json"),
               mentions(R"("ok":true)") && mentions(R"("rounds":1)"));
}

TEST_CASE("a resumed game keeps its limits and its box and is listed by its label") {
    Session session(
        "blackjack play --rules casino --set boxes=3 --box 2 --seed 3 --bankroll 30 --min-bet 7 --max-bet 20 --label "
        "Ann --actions ''");
    resume(session);
    const Play& play = *session.workspace.play();
    finish_round(session);
    CHECK(bets_of(session.keys("- -")) == "7 ");
    CHECK(bets_of(session.keys("+ + + +")) == "20 ");
    for (int move = 0; move < 500 && !play.game().ending(); ++move) {
        const PlayerView view = player_view(play.game().state());
        CHECK((view.legal.empty() || view.box == 2));
        session.keys(view.legal.empty() ? "Enter" : view.legal.contains(Action::decline) ? "N" : "H");
    }
    CHECK_THAT(session.keys("Enter").notice(), mentions("the game is over"));
    const Money lost = play.game().tally().own_net;
    CHECK(show_timeline(session.keys("Esc Enter").open_game()).back().result == in_chips(lost));
    const GameRow& row = session.open_file().games().rows().at(0);
    CHECK(row.cell(Column::label) == "Ann");
    CHECK(row.cell(Column::bets) == "7–20");
    CHECK(row.audited.result == lost);
    CHECK(question_for(Dialog::games, session.workspace)->list("ann").count == 1);
}

TEST_CASE("a drill begins with the game's mistakes and shares its history with the command") {
    Session session("blackjack play --rules casino --rounds 2 --cards 'A 9 6 T  T 7 9 T' --actions ss");
    std::filesystem::remove_all(state_folder() / "blackjack/drills");
    // Older misses must wait.
    session.sandbox.output(
        "mkdir away; cd away; seq 20 | sed 's,.*,s,' | SOURCE_DATE_EPOCH=1600000000 blackjack drill pairs --seed 1");
    const std::string before = session.sandbox.output("blackjack export");
    session.submit(Dialog::drill);
    REQUIRE(session.workspace.view() == View::drill);
    const Practice& practice = *session.workspace.practice();
    CHECK(question_text(*practice.question()) == "soft 17 against 9");
    CHECK(show_table(practice)->opponent.total == "9 showing");
    CHECK_FALSE(show_chart(practice).current);
    CHECK_THAT(session.keys("P").notice(), mentions("not allowed here"));
    CHECK(session.keys("Enter").workspace.practice()->question_number() == 1);

    CHECK_FALSE(session.keys("S").workspace.practice()->verdict().value().is_right());
    CHECK(cell_label(Opponent::dealer, show_chart(practice).current.value()) == "soft 17 against 9");
    CHECK_THAT(session.keys("H").notice(), mentions("answered"));
    CHECK(session.keys("Enter").workspace.practice()->question_number() == 2);
    CHECK(show_summary(*session.keys("Esc").workspace.practice()).headline == "0 of 1 right: 0.0%.");
    CHECK(session.keys("Esc").workspace.view() == View::game);

    CHECK(session.sandbox.output("blackjack export") == before);
    CHECK_THAT(session.sandbox.output("blackjack drill --progress --json"), mentions(R"("asked":1,"right":0)"));
}

TEST_CASE("a count is typed in a drill") {
    Session session(two_rounds);
    session.submit(
        Dialog::drill,
        {{"Practise", "count"}, {"Rules", "casino"}, {"Strategy", (project_root / "tests/cases/hi-lo.toml").string()}});
    const Practice& practice = *session.workspace.practice();
    int count = 0;
    for (const Card card : practice.question()->round.table.cards_showing())
        count += card.points() == 1 || card.points() == 10 ? -1 : static_cast<int>(card.points() <= 6);
    CHECK_THAT(session.keys("- Enter").notice(), mentions("Type a number"));
    session.keys("Backspace");
    for (const char key : std::to_string(count)) session.keys(std::string(1, key));
    CHECK(session.keys("Enter").workspace.practice()->verdict().value().is_right());
    CHECK(session.keys("Enter").workspace.practice()->typed().empty());

    session.submit(Dialog::drill, {{"Strategy", "perfect"}});
    CHECK_THAT(session.notice(), mentions("perfect cannot be learnt"));
}

TEST_CASE("the menu of each view is short and every key in it does one thing") {
    for (const View view : {View::welcome, View::list, View::game, View::comparison, View::tests, View::table,
                            View::summary, View::drill}) {
        std::set<std::string_view> keys;
        for (const Binding& binding : menu_for(view)) {
            for (const std::string_view key : split(binding.keys, " ")) CHECK(keys.insert(key).second);
        }
        CHECK(menu_for(view).size() <= 34);
    }
}

}  // namespace blackjack::test
