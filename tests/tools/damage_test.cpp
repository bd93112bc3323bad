// Every command against every kind of edit.
#include <algorithm>
#include <set>

#include <blackjack/text.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

// The last round, 90, is in the third shoe, so a command that seeks to it passes over the start.
constexpr const char* make_game =
    "blackjack play --rules casino --seed honest --bet 10 --strategy basic --rounds 90 --db sound.db > /dev/null\n"
    "blackjack export --db sound.db > sound.jsonl\n";

/// What a call may do with the forged value.
enum class Shows : std::uint8_t { nothing_forged, evidence };

struct Call {
    std::string arguments;
    Shows shows = Shows::nothing_forged;
};

const std::vector<Call> calls_on_a_database{
    {"play --resume --strategy basic"},
    {"play --resume --json --actions ''"},
    {"games"},
    {"games --json"},
    {"replay", Shows::evidence},
    {"replay --json", Shows::evidence},
    {"replay --round 90", Shows::evidence},
    {"verify", Shows::evidence},
    {"verify --json", Shows::evidence},
    {"find round:90"},
    {"find --json round:90"},
    {"find round:1"},
    {"export", Shows::evidence},
    {"export --round 90"},
    {"export --format csv"},
    {"export --format csv --round 90"},
    {"export --table rounds --game all"},
    {"export --table decisions --grade --round 90"},
    {"export --tests tests"},
    {"conform --list blackjack.db"},
    {"report", Shows::evidence},
    {"report --round 90", Shows::evidence},
    {"review"},
    {"review --game all"},
    {"review --game all --json"},
    {"find mistake:none,any round:90"},
    {"review --json --round 90"},
    {"drill --progress --game 1 --history history.db"},
    {"stats"},
    {"stats --json"},
    {"backup - > copy.db"},
    {"regress blackjack.db", Shows::evidence},
    {"regress blackjack.db --set surrender=true", Shows::evidence},
    {"diff 1 1", Shows::evidence},
    {"diff --json 1 sound.jsonl", Shows::evidence},
};

const std::vector<Call> calls_on_a_log{
    {"replay game.jsonl", Shows::evidence},
    {"replay --json --round 90 game.jsonl", Shows::evidence},
    {"verify game.jsonl", Shows::evidence},
    {"import game.jsonl", Shows::evidence},
    {"export --tests tests game.jsonl"},
    {"conform --list game.jsonl"},
    {"report game.jsonl", Shows::evidence},
    {"review game.jsonl"},
    {"stats game.jsonl"},
    {"review --json --round 90 game.jsonl"},
};

/// `regress` and `diff` take a log for its play alone, and have their own tests.
const std::set<std::string> commands_that_read_no_record{"rules",    "check", "odds",  "chart",
                                                         "simulate", "plan",  "keygen"};

struct Edit {
    std::string how;
    std::string forged_value{};
};

std::string edit_database(const std::string& sql) {
    return "rm -f blackjack.db*; cp sound.db blackjack.db; sqlite3 blackjack.db '.dbconfig enable_trigger off' \"" +
           sql + "\" > /dev/null";
}

void check_all(const Sandbox& sandbox, const std::vector<Call>& calls, const Edit& edit) {
    for (const Call& call : calls) {
        const Result result = sandbox.run("blackjack " + call.arguments);
        INFO(edit.how << "\nblackjack " << call.arguments << "\n" << result.err);
        CHECK(result.status == 1);
        if (!call.arguments.starts_with("verify"))
            CHECK_THAT(result.err, mentions("game 1") || mentions("game.jsonl:"));
        if (call.shows != Shows::nothing_forged || edit.forged_value.empty()) continue;
        // The sentence that names the damage may quote it.
        std::string shown = result.out;
        if (const std::size_t quoted = shown.find("the result "); quoted != std::string::npos)
            shown.erase(quoted, shown.find_first_of("\"\n", quoted) - quoted);
        CHECK_THAT(shown, !mentions(edit.forged_value));
    }
}

}  // namespace

TEST_CASE("every command is either tried against damage or reads no record") {
    const Sandbox sandbox;
    for (const std::string& command : all_commands()) {
        const auto is_call_of_it = [&](const Call& call) { return split(call.arguments, " ").front() == command; };
        const bool tried = std::ranges::any_of(calls_on_a_database, is_call_of_it) ||
                           std::ranges::any_of(calls_on_a_log, is_call_of_it);
        INFO(command);
        CHECK(tried != commands_that_read_no_record.contains(command));
        if (!tried)
            CHECK_THAT(sandbox.output("blackjack " + command + " --help"), !mentions("--db") && !mentions("log"));
    }
}

TEST_CASE("every command names every kind of edit to a database", "[slow]") {
    const Sandbox sandbox;
    sandbox.output(make_game);
    for (const Call& call : calls_on_a_database)
        CHECK_NOTHROW(sandbox.output(edit_database("SELECT 1") + "\nblackjack " + call.arguments));

    const std::string last = "(SELECT max(seq) FROM events)";
    const std::string first_card = "(SELECT min(seq) FROM events WHERE round = 90 AND kind = 'deal')";
    for (const Edit& edit : std::vector<Edit>{
             {"UPDATE events SET setup = replace(setup, '3:2', '6:5')", "6:5"},
             {"UPDATE events SET setup = replace(setup, 'honest', 'forged')", "forged"},
             {"UPDATE events SET setup = replace(setup, 'basic', 'person')", "person"},
             {"UPDATE events SET setup = '{}' WHERE seq = 1"},
             {"UPDATE events SET at = '1999-01-01T00:00:00Z' WHERE seq = 1", "1999"},
             {"UPDATE events SET at = '1999-01-01T00:00:00Z' WHERE round = 90 AND at IS NOT NULL", "1999"},
             {"UPDATE events SET net = 99900 WHERE seq = " + last, "999"},
             {"UPDATE events SET stake = 77700 WHERE round = 90 AND stake", "777"},
             {"UPDATE events SET card = iif(card = 'AS', 'KD', 'AS') WHERE seq = " + first_card},
             {"UPDATE events SET kind = 'x' WHERE seq = " + first_card},
             {"UPDATE events SET round = 91 WHERE seq = " + last},
             {"UPDATE seals SET wins = 200, losses = 0 WHERE seq = " + last, "200 won"},
             {"UPDATE seals SET wins = wins + 1, losses = losses - 1 WHERE seq = " + last},
             {"UPDATE seals SET net = 99900 WHERE seq = " + last, "99900"},
             {"UPDATE seals SET hash = zeroblob(32) WHERE seq = " + last, "00000000"},
             {"UPDATE seals SET hash = zeroblob(32) WHERE seq = 1", "00000000"},
             {"UPDATE seals SET hash = x'00' WHERE seq = " + last},
             {"DELETE FROM seals WHERE seq = " + last},
             {"DELETE FROM seals WHERE seq > 1"},
             {"DELETE FROM seals"},
             {"DELETE FROM events WHERE seq = 1"},
             {"DELETE FROM events WHERE seq = " + first_card},
             {"DELETE FROM events WHERE seq = " + last},
             {"DELETE FROM seals WHERE seq = " + last + "; DELETE FROM events WHERE seq = " + last},
             {"INSERT INTO seals VALUES (1, " + first_card + ", zeroblob(32), 0, 0, 0, 0)"},
         }) {
        sandbox.output(edit_database(edit.how));
        const std::string before = sandbox.read("blackjack.db");
        check_all(sandbox, calls_on_a_database, edit);
        CHECK((sandbox.read("blackjack.db") == before));

        // The sound log is either refused or stored whole, and never said to be there already.
        const Result imported = sandbox.run("blackjack import --json sound.jsonl");
        INFO(edit.how);
        const Json report = Json::parse(imported.out);
        CHECK(imported.status == (report.value("events_added", 0) > 0 ? 0 : 1));
        if (imported.status == 0) CHECK_NOTHROW(sandbox.output("blackjack verify --game " + report["game"].dump()));
    }
}

TEST_CASE("every command names every kind of edit to a log") {
    const Sandbox sandbox;
    sandbox.output(make_game);
    for (const Call& call : calls_on_a_log)
        CHECK_NOTHROW(sandbox.output("cp sound.jsonl game.jsonl; blackjack " + call.arguments));

    const std::string no_seal = R"(s/,"seal":"[0-9a-f]+"//)";
    const std::string new_net = R"($s/"net":-?[0-9]+/"net":99900/)";
    for (const Edit& edit : std::vector<Edit>{
             {"sed 's/3:2/6:5/'", "6:5"},
             {"sed 's/honest/forged/'", "forged"},
             {fmt::format("sed -E '{}'", new_net), "999"},
             {fmt::format("sed -E '{}; ${}'", new_net, no_seal), "999"},
             {fmt::format("sed -E '{}; {}'", new_net, no_seal), "999"},
             {fmt::format("sed -E '${}'", no_seal)},
             {fmt::format("sed -E '1{}'", no_seal)},
             {"cat sound.jsonl"},
             {"sed '$p'"},
             {"sed '$d'"},
             {"sed 1d"},
             {R"(sed '/"round":90,"kind":"reveal"/d')"},
             {R"(sed '$s/$/\x00 and more/')"},
             {"head -c -20"},
         }) {
        sandbox.output(edit.how + " sound.jsonl > game.jsonl");
        check_all(sandbox, calls_on_a_log, edit);
    }
}

TEST_CASE("an open round has no seal and is held to the seed and the rules") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --db sound.db --seed 42 --rounds 2 --actions hh\n" +
                   edit_database("UPDATE events SET card = 'AS' WHERE seq = 13"));
    for (const std::string call : {"games", "replay --round 2", "find round:2", "export", "play --resume --actions s"})
        CHECK(sandbox.run("blackjack " + call).status == 1);
}

TEST_CASE("a search crosses the gap that one wild seq leaves and names the damage") {
    const Sandbox sandbox;
    sandbox.output(make_game + edit_database("UPDATE events SET seq = 4294967372 WHERE seq = 14"));
    const Result found = sandbox.run("blackjack find round:80..89");
    CHECK(found.status == 1);
    CHECK(lines_of(found.out).size() == 10);
    CHECK_THAT(found.err, mentions("round 2"));
}

TEST_CASE("damage earlier in a shoe spoils a round's grades but not its story") {
    const Sandbox sandbox;
    sandbox.output(make_game + edit_database("DELETE FROM events WHERE round = 2 AND kind = 'reveal'"));
    CHECK_THAT(sandbox.run("blackjack review --round 4").err,
               mentions("round 2 does not match its seal") && mentions("same shoe"));
    CHECK_NOTHROW(
        sandbox.output("blackjack replay --round 4; blackjack export --round 4; blackjack review --round 90"));
    CHECK_THAT(sandbox.output("blackjack games"),
               mentions("90 rounds") && mentions("`blackjack verify` checks the rest"));

    const Result found = sandbox.run("blackjack find --json round:1..3");
    CHECK(found.status == 1);
    REQUIRE(json_lines(found.out).size() == 2);
    CHECK_FALSE(json_lines(found.out).back().contains("shoe"));
}

TEST_CASE("a damaged game is exported whole as evidence") {
    const Sandbox sandbox;
    sandbox.output(make_game +
                   edit_database("UPDATE events SET net = 99900 WHERE round = 2 AND net IS NOT NULL; UPDATE "
                                 "events SET card = 'XX' WHERE seq = 40"));
    CHECK(sandbox.run("blackjack export > evidence.jsonl").status == 1);
    const std::string evidence = sandbox.read("evidence.jsonl");
    CHECK(lines_of(evidence).size() == lines_of(sandbox.read("sound.jsonl")).size());
    CHECK_THAT(evidence, mentions("99900") && mentions(R"("card":"XX")"));
    CHECK(sandbox.run("blackjack verify evidence.jsonl").status == 1);
}

TEST_CASE("verify calls a deleted row missing and vouches for nothing that it could not read") {
    const Sandbox sandbox;
    sandbox.output(make_game + edit_database("DELETE FROM events WHERE seq = 5"));
    CHECK_THAT(sandbox.run("blackjack verify").out, mentions("event 5 is missing") && !mentions("another event"));
    sandbox.output(edit_database("UPDATE events SET kind = 'x' WHERE seq = (SELECT max(seq) FROM events)"));
    CHECK_THAT(sandbox.run("blackjack verify").out, mentions("chain   incomplete") && !mentions(" ok"));
}

TEST_CASE("a log without seals is read as such and is given none") {
    const Sandbox sandbox;
    const Result result =
        sandbox.run(make_game + std::string(R"(sed -E 's/,"seal":"[0-9a-f]+"//' sound.jsonl > game.jsonl
        blackjack replay --json game.jsonl)"));
    CHECK(result.status == 0);
    CHECK(result.out == sandbox.read("game.jsonl"));
    CHECK_THAT(result.err, mentions("no seals"));
}

TEST_CASE("damage to an open round does not give its secrets away") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --db sound.db --seed 4242x --rounds 2 --cards 'T T T T 2 T 3 9D 4C' --actions s");
    const char* const stray_settle =
        "INSERT INTO events (game, seq, round, kind, seat, outcome, reason, net) "
        "VALUES (1, 17, 2, 'settle', 'player', 'win', 'totals', 1)";
    for (const std::string edit :
         {"UPDATE events SET card = '2C' WHERE face_down AND round = 2", "UPDATE events SET round = 1 WHERE seq = 1",
          "DELETE FROM events WHERE round = 2 AND kind = 'round_start'",
          "INSERT INTO events (game, seq, round, kind, seat, card) VALUES (1, 17, 2, 'hit', 'player', '2C')",
          stray_settle}) {
        sandbox.output(edit_database(edit));
        for (const std::string call : {"verify", "games", "replay", "regress blackjack.db", "diff 1 sound.db"}) {
            const Result result = sandbox.run("blackjack " + call + " --json; blackjack " + call);
            INFO(edit << ": " << call);
            CHECK(result.status == 1);
            CHECK_THAT(result.out, !mentions("4242x") && !mentions("9D") && !mentions("4C"));
        }
    }
    sandbox.output(edit_database("UPDATE events SET card = '2C' WHERE face_down AND round = 2"));
    CHECK_THAT(sandbox.run("blackjack verify --all-cards").out, mentions("9D"));
}

TEST_CASE("a sound log is stored beside a damaged copy of it and the damage is named") {
    const Sandbox sandbox;
    const Result result =
        sandbox.run(make_game + edit_database("UPDATE events SET net = 1 WHERE round = 50 AND net IS NOT NULL") +
                    "; blackjack import sound.jsonl");
    CHECK_THAT(result.out, mentions("Imported as game 2"));
    CHECK_THAT(result.err, mentions("game 1, round 50 does not match its seal"));
}

TEST_CASE("diff and regress hide an open round's seed and hole card unless asked") {
    const Sandbox sandbox;
    const std::string play = "blackjack play --cards '2 T 3 9D 4 5' --seed ";
    sandbox.output(play + "4242x --actions h; blackjack export > open.jsonl\n" + play + "4242x --actions s\n" + play +
                   "other --actions h --db sound.db\n" + play + "4242x --actions h --set decks=4");
    for (const std::string sides : {"1 2", "2 1", "1 3", "open.jsonl 2", "open.jsonl sound.db", "2 3"}) {
        for (const std::string form : {"", " --json"}) {
            INFO(sides << form);
            CHECK_THAT(sandbox.run("blackjack diff " + sides + form).out,
                       !mentions("4242x") && !mentions("9D") && mentions("round"));
        }
    }
    CHECK_THAT(sandbox.run("blackjack diff 1 2 --all-cards").out, mentions("9D face down"));
    CHECK_THAT(sandbox.run("blackjack diff 1 3 --all-cards --json").out, mentions("4242x"));

    for (const std::string edit :
         {"SET card = 'KS' WHERE seq = 8", "SET card = 'KS' WHERE seq = 7", "SET round = 1 WHERE seq = 1"}) {
        sandbox.output(edit_database("UPDATE events " + edit));
        INFO(edit);
        CHECK_THAT(sandbox.run("blackjack regress blackjack.db; blackjack regress --json blackjack.db").out,
                   mentions("1 failed") && !mentions("other\"") && !mentions("9D"));
        CHECK_THAT(sandbox.run("for as in '' --json; do blackjack regress --all-cards $as blackjack.db; done").out,
                   mentions("9D"));
    }
}

}  // namespace blackjack::test
