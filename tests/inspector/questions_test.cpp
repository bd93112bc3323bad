#include "model/questions.hpp"

#include "tests/inspector/session.hpp"

namespace blackjack::test {
namespace {

std::vector<std::string> titles(const Question& question, const std::string& typed = "") {
    const Choices choices = question.list(typed);
    std::vector<std::string> all;
    all.reserve(choices.count);
    for (std::size_t index = 0; index < choices.count; ++index) all.push_back(choices.at(index).title);
    return all;
}

Next pick(const Question& question, const std::string& title, const std::string& typed = "") {
    const auto all = titles(question, typed);
    REQUIRE(std::ranges::count(all, title) > 0);
    return question.list(typed).pick(static_cast<std::size_t>(std::ranges::find(all, title) - all.begin()));
}

using Titles = std::vector<std::string>;

}  // namespace

TEST_CASE("a new game is written to a file that is there only once that is agreed to") {
    Session session(two_rounds);
    const std::string before = session.sandbox.read("blackjack.db");
    const Next confirmation = pick(question_for(Dialog::new_game, session.workspace), "casino");
    REQUIRE(confirmation);
    CHECK(confirmation->title == "Write to blackjack.db?");
    CHECK(confirmation->explanation == (session.sandbox / "blackjack.db").string());
    CHECK_FALSE(confirmation->list("").pick(confirmation->selected));
    CHECK_FALSE(session.workspace.playing());

    CHECK_FALSE(pick(*confirmation, "Elsewhere…")->answer(session.sandbox / "practice.db"));
    CHECK(session.open_file().title() == "practice.db");
    CHECK((session.sandbox.read("blackjack.db") == before));
    session.keys("Esc");
    pick(*confirmation, "Yes");
    CHECK(session.workspace.playing());
    CHECK(session.game() == 2);

    session.keys("Esc").workspace.read_only = true;
    CHECK_THROWS_WITH(question_for(Dialog::new_game, session.workspace), mentions("--read-only"));
    CHECK_THROWS_WITH(pick(*confirmation, "Yes"), mentions("--read-only"));
}

TEST_CASE("any open game is offered and can be resumed once that is agreed to") {
    Session session("blackjack play --rules casino --seed 42 --bet 7 --actions ''\n" + std::string(two_rounds));
    const Next confirmation = pick(question_for(Dialog::new_game, session.workspace), "Resume game 1");
    CHECK(titles(*confirmation).at(confirmation->selected) == "No");
    pick(*confirmation, "Yes");
    REQUIRE(session.workspace.playing());
    CHECK(session.workspace.play()->bet() == one_chip * 7);
    CHECK(session.keys("+").workspace.play()->bet() == one_chip * 10);
    CHECK(session.keys("V").workspace.play()->shows_hint);
    CHECK_FALSE(session.keys("S").workspace.play()->shows_hint);
    CHECK_THAT(session.keys("Enter Esc").notice(), mentions("Round 2 is still open: Ctrl+R resumes it"));

    const Question again = question_for(Dialog::resume, session.workspace);
    CHECK(titles(again).at(again.selected) == "Yes");
    session.workspace.read_only = true;
    CHECK_THROWS_WITH(pick(again, "Yes"), mentions("--read-only"));
    CHECK_THAT(session.sandbox.output("blackjack verify"), mentions("Verified."));
}

TEST_CASE("a fair game is resumed with its house's key, and without a note only if it is the newest copy") {
    Session session(
        "blackjack keygen house.pem; blackjack keygen other.pem\n"
        "XDG_STATE_HOME=$PWD/elsewhere blackjack play --house-key house.pem --rules duel --actions ''");
    const Next key = pick(question_for(Dialog::resume, session.workspace), "Yes");
    REQUIRE(key);
    CHECK_THROWS_WITH(key->answer(session.sandbox / "other.pem"), mentions("key"));
    const Next newest = key->answer(session.sandbox / "house.pem");
    REQUIRE(newest);
    CHECK(titles(*newest).at(newest->selected) == "No");
    CHECK_FALSE(session.workspace.playing());
    pick(*newest, "Yes");
    while (session.open_game().game().is_open()) session.keys("S");
    session.keys("Esc");
    CHECK_THAT(session.sandbox.output("blackjack verify --json"),
               mentions(R"("ok":true)") && mentions(R"("rounds":1)"));
    CHECK_FALSE(pick(question_for(Dialog::resume, session.workspace), "Yes")->answer(session.sandbox / "house.pem"));
}

TEST_CASE("a resumed game keeps its limits and its box and is listed by its label") {
    Session session(
        "blackjack play --rules casino --set boxes=3 --box 2 --seed 3 --bankroll 30 --min-bet 7 --max-bet 20 --label "
        "Ann --actions ''");
    pick(question_for(Dialog::resume, session.workspace), "Yes");
    const Play& play = *session.workspace.play();
    CHECK(show_table(session.open_game()).balance == "Balance 30");
    CHECK(session.keys("- -").workspace.play()->bet() == one_chip * 7);
    CHECK(session.keys("+ + + +").workspace.play()->bet() == one_chip * 20);
    for (int move = 0; move < 500 && !play.game().ending(); ++move) {
        const PlayerView view = player_view(play.game().state());
        CHECK((view.legal.empty() || view.box == 2));
        session.keys(view.legal.empty() ? "Enter" : view.legal.contains(Action::decline) ? "N" : "H");
    }
    CHECK_THAT(session.keys("Enter").notice(), mentions("the game is over"));
    const Money lost = play.game().tally().own_net;
    CHECK(show_timeline(session.keys("Esc").open_game()).back().result == in_chips(lost));
    const GameRow& row = session.open_file().games().rows().at(0);
    CHECK(row.cell(Column::label) == "Ann");
    CHECK(row.audited.result == lost);
    CHECK(question_for(Dialog::games, session.workspace).list("ann").count == 1);
}

TEST_CASE("the file picker starts beside the open file and filters and takes paths and remembers") {
    Session session(
        "mkdir -p logs/old; cd logs; " + std::string(two_rounds) +
            "; seq -f game-%g.jsonl 10000 | xargs touch; touch notes.txt .hidden.db; blackjack export > ../far.jsonl",
        "logs/blackjack.db");
    const Question question = question_for(Dialog::open, session.workspace);
    CHECK(question.explanation == std::filesystem::canonical(session.sandbox / "logs").string());
    const Titles all = titles(question);
    REQUIRE(all.size() == 10'003);
    CHECK(Titles(all.begin(), all.begin() + 5) ==
          Titles{"../", "old/", "blackjack.db", "game-1.jsonl", "game-2.jsonl"});
    CHECK(titles(question, "E-9999") == Titles{"game-9999.jsonl"});
    CHECK(titles(question, "notes.txt") == Titles{"notes.txt"});
    CHECK(titles(question, (session.sandbox / "fa").string()) == Titles{"far.jsonl"});
    CHECK(titles(question, "nowhere/x").empty());
    CHECK_THROWS_WITH(question.answer("nowhere/x"), mentions("logs/nowhere/x"));

    pick(*pick(question, "../"), "far.jsonl");
    CHECK(session.keys("").open_file().title() == "far.jsonl");
    const Choice recent = question_for(Dialog::open, session.workspace).list("").at(0);
    CHECK(recent.title == "blackjack.db");
    CHECK_THAT(recent.detail, mentions("recent") && mentions("/logs"));
}

TEST_CASE("the game picker filters by number and by anything that it shows") {
    Session session(
        "for n in $(seq 12); do blackjack play --strategy dealer; done; blackjack play --rules duel --strategy dealer\n"
        "cp blackjack.db other.db");
    const Question question = question_for(Dialog::games, session.workspace);
    CHECK(titles(question, "DUEL") == Titles{"Game 13"});
    CHECK(titles(question, "2").front() == "Game 2");
    pick(question, "Game 12");
    CHECK(session.game() == 12);

    pick(*pick(*pick(question_for(Dialog::compare, session.workspace), "Another file…"), "other.db"), "Game 3");
    REQUIRE(session.keys("").workspace.view() == View::comparison);
    CHECK(session.workspace.comparison()->shown()[1].name == "other.db, game 3");
}

}  // namespace blackjack::test
