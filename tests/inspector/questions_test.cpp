#include "tests/inspector/session.hpp"

namespace blackjack::test {
namespace {

using Titles = std::vector<std::string>;

}  // namespace

TEST_CASE("the file picker starts beside the open file and filters and takes paths and remembers") {
    Session session(
        "mkdir -p logs/old; cd logs; " + std::string(two_rounds) +
            "; seq -f game-%g.jsonl 10000 | xargs touch; touch notes.txt .hidden.db; blackjack export > ../far.jsonl",
        "logs/blackjack.db");
    const Question question = *question_for(Dialog::open, session.workspace);
    CHECK(question.explanation == std::filesystem::canonical(session.sandbox / "logs").string());
    const Titles all = titles(question);
    REQUIRE(all.size() == 10'004);
    CHECK(Titles(all.begin(), all.begin() + 6) ==
          Titles{"This folder", "../", "old/", "blackjack.db", "game-1.jsonl", "game-2.jsonl"});
    CHECK(titles(question, "E-9999") == Titles{"game-9999.jsonl"});
    CHECK(titles(question, "notes.txt") == Titles{"notes.txt"});
    CHECK(titles(question, (session.sandbox / "fa").string()) == Titles{"far.jsonl"});
    CHECK(titles(question, "nowhere/x").empty());
    CHECK_THROWS_WITH(question.answer("nowhere/x"), mentions("logs/nowhere/x"));

    pick(*pick(question, "../"), "far.jsonl");
    CHECK(session.keys("").open_file().title() == "far.jsonl");
    const Choice recent = question_for(Dialog::open, session.workspace)->list("").at(0);
    CHECK(recent.title == "blackjack.db");
    CHECK_THAT(recent.detail, mentions("recent") && mentions("/logs"));
}

TEST_CASE("the game picker filters by number and by anything that it shows") {
    Session session(
        "for n in $(seq 12); do blackjack play --strategy dealer; done; blackjack play --rules duel --strategy dealer\n"
        "cp blackjack.db other.db");
    const Question question = *question_for(Dialog::games, session.workspace);
    CHECK(titles(question, "DUEL") == Titles{"Game 13"});
    CHECK(titles(question, "2").front() == "Game 2");
    pick(question, "Game 12");
    CHECK(session.game() == 12);

    pick(*pick(*pick(*question_for(Dialog::compare, session.workspace), "Another file…"), "other.db"), "Game 3");
    REQUIRE(session.keys("").workspace.view() == View::comparison);
    CHECK(session.workspace.comparison()->shown()[1].name == "other.db, game 3");
}

}  // namespace blackjack::test
