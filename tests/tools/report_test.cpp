// What a report holds. tests/web/report.test.mjs opens it.
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

namespace {

/// One of a page's data blocks, or nothing.
std::string block(const std::string& page, const std::string& id) {
    const std::string opening = fmt::format("id=\"{}\">\n", id);
    const std::size_t found = page.find(opening);
    if (found == std::string::npos) return "";
    const std::size_t start = found + opening.size();
    return page.substr(start, page.find("</script>", start) - start);
}

std::string data_in(const std::string& page) {
    return block(page, "about") + block(page, "record") + block(page, "excerpt");
}

}  // namespace

TEST_CASE("a round's report holds no seed and no other round") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed hush-hush --strategy dealer --rounds 3");
    const Result round = sandbox.run("blackjack report --round 2");
    CHECK(round.err.empty());
    CHECK_THAT(round.out, !mentions("hush") && !mentions(R"("round":3)") &&
                              mentions(sandbox.output("blackjack export --round 2")));
    CHECK_THAT(round.out, mentions("default-src 'none'") && mentions("connect-src 'none'") && !mentions(" src="));
}

TEST_CASE("a whole game's report holds its seed and its open round only with all cards") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --seed hush-hush --cards 'T T 9 6 5 T 9 7 8 4' --rounds 2 --actions s; blackjack export > "
        "game.jsonl");
    const auto gives_nothing_away = [](const std::string& whole) {
        const std::string page = data_in(whole);
        return std::ranges::none_of(split("hush 8S 8♠ 4S 4♠", " "),
                                    [&](std::string_view text) { return page.find(text) != std::string::npos; });
    };
    const std::string page = sandbox.output("blackjack report");
    CHECK(gives_nothing_away(page));
    CHECK_THAT(data_in(page), mentions(R"("round":1,"kind":"settle")") && mentions(R"("open_round":2)"));
    CHECK_THAT(sandbox.output("blackjack report --all-cards"), mentions(sandbox.read("game.jsonl")));

    for (const std::string edit :
         {"1s/script/person/", R"(1s/"round":0/"round":1/)", R"(1s/,"seal":"[0-9a-f]*"//)", R"($s/8S/9D/)",
          R"($s/deal/dealt/)", R"(1h; 9{g;s/"seq":1,"round":0/"seq":9,"round":1/})"}) {
        INFO(edit);
        const Result damaged = sandbox.run("sed '" + edit + "' game.jsonl | blackjack report -");
        CHECK(damaged.status == 1);
        CHECK(gives_nothing_away(damaged.out));
    }
}

TEST_CASE("a report gives away no hole card or card to come through an open round or a fault") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --seed hush-hush --cards 'T T 9 6 5 T 9 7 8' --rounds 2 --actions s; blackjack export > "
        "game.jsonl");
    const Result open = sandbox.run("blackjack report --round 2");
    CHECK(open.status == 2);
    CHECK(open.out.empty());

    const Result early_stand = sandbox.run(
        R"(sed '10s/"hit"\(.*\),"card":".."/"stand"\1/' game.jsonl > bad.jsonl; blackjack report bad.jsonl --round 1)");
    CHECK(early_stand.status == 1);
    CHECK_THAT(data_in(early_stand.out), mentions("round 1, event 10") && !mentions("5S"));
    const Result false_end = sandbox.run(
        R"(
        next=$(($(wc -l < game.jsonl) + 1))
        { cat game.jsonl; grep settle game.jsonl | sed -E 's/"seq":[0-9]+,"round":1/"seq":'$next',"round":2/'; } |
            blackjack report -)");
    CHECK(false_end.status == 1);
    CHECK_THAT(data_in(false_end.out), !mentions("8S"));
    const Result bad_start =
        sandbox.run(R"(sed '1s/"round":0/"round":1/' game.jsonl > bad.jsonl; blackjack report bad.jsonl --round 1)");
    CHECK(bad_start.status == 1);
    CHECK_THAT(bad_start.out, !mentions("hush"));
}

TEST_CASE("a fair game of up to 1,000 rounds is in a round's report whole, and a longer one from the round's shoe") {
    const Sandbox sandbox;
    sandbox.output(write_example_key +
                   std::string("blackjack play --house-key house.pem --strategy dealer --rounds 1000"));
    CHECK(block(sandbox.output("blackjack report --round 217"), "record") == sandbox.output("blackjack export"));
    sandbox.output("blackjack play --house-key house.pem --resume --strategy dealer");
    const std::vector<std::string> lines = lines_of(block(sandbox.output("blackjack report --round 217"), "record"));
    REQUIRE(lines.size() > 3);
    CHECK(lines.size() < 400);
    CHECK_FALSE(Json::parse(lines[1]).contains("kind"));
    CHECK(Json::parse(lines[2])["kind"] == "reshuffle");
    CHECK(Json::parse(lines.back())["round"] == 217);
}

TEST_CASE("a report takes a receipt, which finds its game and brings the rounds that lead to it") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --strategy dealer --rounds 9; blackjack play --strategy dealer --rounds 9");
    const std::string receipt = Json::parse(sandbox.output("blackjack verify --game 1 --json"))["games"][0]["receipt"];
    const std::string page = sandbox.output("blackjack report --round 4 --receipt " + receipt);
    CHECK(Json::parse(block(page, "about")) ==
          Json{{"game", 1}, {"round", 4}, {"receipt", receipt}, {"leads_to_receipt", true}, {"damage", Json::array()}});
    CHECK_THAT(block(page, "record"), mentions(R"("round":9,)") && !mentions(R"("round":3,)") && !mentions("\"seed\""));

    const Result other_game = sandbox.run("blackjack report --game 2 --receipt " + receipt);
    CHECK(other_game.status == 2);
    CHECK_THAT(other_game.err, mentions("that receipt is of game 1"));
    CHECK(sandbox.run("blackjack report --round 4 --receipt 5:" + std::string(64, 'a')).status == 1);
    CHECK(sandbox.run("blackjack report --receipt nonsense").status == 2);
}

TEST_CASE("a report repeats damage that its page could not see") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --rules duel --strategy dealer --rounds 9");
    const std::string sql =
        GENERATE("DROP TRIGGER events_no_update", "UPDATE events SET net = 7 WHERE round = 2 AND net IS NOT NULL",
                 "UPDATE seals SET wins = 50 WHERE seq = (SELECT max(seq) FROM seals)");
    sandbox.output(fmt::format("sqlite3 blackjack.db '.dbconfig enable_trigger off' '{}'", sql));
    const Result report = sandbox.run("blackjack report --round 5");
    CHECK(report.status == 1);
    CHECK_FALSE(Json::parse(block(report.out, "about"))["damage"].empty());
}

TEST_CASE("a long game's report is refused") {
    const Sandbox sandbox;
    CHECK_NOTHROW(sandbox.output("blackjack play --strategy dealer --rounds 1000; blackjack report > /dev/null"));
    const Result result = sandbox.run("blackjack play --resume --strategy dealer > /dev/null; blackjack report");
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, mentions("1,000 rounds") && mentions("--round"));
}

}  // namespace blackjack::test
