// What a report holds. tests/scripts/report_in_browser.py opens it.
#include <blackjack/narration.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

TEST_CASE("reports check themselves in a browser", "[slow]") {
    const Result result = Sandbox().run(python_with("selenium") + R"( "$ROOT/tests/scripts/report_in_browser.py")");
    INFO(result.err);
    CHECK(result.status == 0);
    CHECK_THAT(result.err, !mentions("Ran 0 tests"));
}

TEST_CASE("a round's report holds no seed and no other round") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed hush-hush --strategy dealer --rounds 3");
    const Result round = sandbox.run("blackjack report --round 2");
    CHECK(round.err.empty());
    CHECK_THAT(round.out, !mentions("hush") && !mentions(R"("round":3)") &&
                              mentions(sandbox.output("blackjack export --round 2")));
    CHECK_THAT(round.out, !mentions("://") && !mentions(" src="));
}

TEST_CASE("a whole game's report holds its seed and its open round only with all cards") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --seed hush-hush --cards 'T T 9 6 5 T 9 7 8 4' --rounds 2 --actions s; blackjack export > "
        "game.jsonl");
    const auto gives_nothing_away = [](const std::string& page) {
        return std::ranges::none_of(split("hush 8S 8♠ 4S 4♠", " "),
                                    [&](std::string_view text) { return page.find(text) != std::string::npos; });
    };
    const std::string page = sandbox.output("blackjack report");
    CHECK(gives_nothing_away(page));
    CHECK_THAT(page, mentions(R"(data-round="1")") && mentions("Verified, but a round is open") &&
                         mentions("Left out") && !mentions("Every card is the one that the seed gives") &&
                         !mentions(R"(id="download")"));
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
    CHECK_THAT(early_stand.out, mentions("Expected") && !mentions("5S"));
    const Result bad_start =
        sandbox.run(R"(sed '1s/"round":0/"round":1/' game.jsonl > bad.jsonl; blackjack report bad.jsonl --round 1)");
    CHECK(bad_start.status == 1);
    CHECK_THAT(bad_start.out, !mentions("hush"));
}

TEST_CASE("a round's report stays small and a long game's is refused") {
    const Sandbox sandbox;
    // The longest shoes, and the longest client seed with a new shoe each round.
    const std::string seed = Json{{"client_seed", std::string(128, '<')}}.dump();
    const std::string rules = GENERATE("classic --set decks=8 --set penetration=95 --set stand_on=12",
                                       "casino --set decks=8 --set penetration=95 --set boxes=7", "duel");
    sandbox.output(
        fmt::format("{}blackjack play --json --house-key house.pem --rules {} --rounds 110 < <(echo '{}'; yes "
                    "$'stand\\ndecline') > /dev/null",
                    write_example_key, rules, seed));
    for (const int round : {1, 60, 110})
        CHECK(sandbox.output(fmt::format("blackjack report --round {}", round)).size() < 200'000);

    CHECK_NOTHROW(sandbox.output("blackjack play --strategy dealer --rounds 1000; blackjack report > /dev/null"));
    const Result result = sandbox.run("blackjack play --resume --strategy dealer > /dev/null; blackjack report");
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, mentions("1,000 rounds") && mentions("--round"));
}

TEST_CASE("every rule key changes the rules in words") {
    const std::string table = "european max_hands=4 ";
    for (const char* change : {"decks=2",
                               "penetration=50",
                               "stand_on=16",
                               "hit_soft_17=true",
                               "betting=false",
                               "natural_pays=6:5",
                               "double=any",
                               "double_after_split=false",
                               "max_hands=3",
                               "resplit_aces=true",
                               "hit_split_aces=true",
                               "surrender=true",
                               "insurance=false",
                               "stand_on_21=false",
                               "boxes=2",
                               "hole_card=true",
                               "original_bets_only=true",
                               "early_surrender=ten",
                               "early_surrender=all",
                               "charlie=5"}) {
        INFO(change);
        CHECK(rules_in_words(rules_of(table + change)) != rules_in_words(rules_of(table)));
    }
    for (const char* change : {"peek=ace", "peek=none", "split_by=rank", "natural_pays=7:5", "double=8-11"})
        CHECK(rules_in_words(rules_of(std::string("casino ") + change)) != rules_in_words(preset("casino")));
    CHECK_THAT(rules_in_words(preset("duel")).back(), mentions("The rival draws below 15"));
}

}  // namespace blackjack::test
