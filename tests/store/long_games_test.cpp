// Long games are read and written on more than one thread, and must fare just as short ones do.
#include <blackjack/verify.hpp>
#include <fmt/format.h>

#include "store/games/auditor.hpp"
#include "store/record/event_json.hpp"
#include "store/sqlite/queries.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

constexpr const char* play_a_long_game = "blackjack play --seed 1 --strategy dealer --rounds 12000";

Report audited_from_end_to_end(const Database& database, const std::optional<Receipt>& receipt = std::nullopt) {
    Auditor auditor(GameId{1}, Sealing::required, receipt);
    for (Lookahead records(read_game(database, GameId{1})); const Record* record = records.next();)
        auditor.check(*record, records);
    auditor.finish();
    return {{auditor.report()}, auditor.take_faults()};
}

}  // namespace

TEST_CASE("a game that is audited in parts has the report of one audit from end to end") {
    const Sandbox sandbox;
    sandbox.output(std::string(play_a_long_game) + GENERATE("", "; blackjack play --resume --actions ''"));
    const Database database = Database::open_to_read(sandbox / "blackjack.db");
    for (const Seq seq : {1, 20'000, 40'000, 1'000'000}) {
        const Receipt receipt = checkpoint_at_or_before(database, GameId{1}, seq)->receipt;
        const GameReport expected = audited_from_end_to_end(database, receipt).games.at(0);
        const GameReport found = verify(database, {.receipt = receipt}).games.at(0);
        CHECK(std::tie(found.tally, found.rounds, found.events, found.open, found.receipt, found.holds_receipt) ==
              std::tie(expected.tally, expected.rounds, expected.events, expected.open, expected.receipt,
                       expected.holds_receipt));
        CHECK(found.holds_receipt);
    }
    CHECK_FALSE(verify(database, {.receipt = Receipt{20'000}}).games.at(0).holds_receipt);
}

TEST_CASE("no edit hides where the parts of an audit meet") {
    const Sandbox sandbox;
    sandbox.output(play_a_long_game);
    const Seq seam = shuffle_at_or_before(Database::open_to_read(sandbox / "blackjack.db"), GameId{1}, 32'768)->seq;
    for (const char* edit :
         {"UPDATE events SET shoe = shoe + 1 WHERE seq = {0}", "UPDATE events SET round = round + 1 WHERE seq = {0}",
          "UPDATE events SET net = net + 100 WHERE seq = {0} - 1",
          "UPDATE seals SET hash = zeroblob(32) WHERE seq = {0} - 1",
          "UPDATE seals SET net = net + 100 WHERE seq >= {0} - 1",
          "UPDATE events SET seat = 'dealer' WHERE seq = {0} + 2", "DELETE FROM seals WHERE seq = {0} - 1",
          "DELETE FROM events WHERE seq = {0}", "DELETE FROM events WHERE seq BETWEEN {0} + 1 AND {0} + 40000",
          "DELETE FROM events WHERE seq = (SELECT max(seq) FROM events)",
          "INSERT INTO events (game, seq, round, kind) VALUES (1, -5, 0, 'hit')"}) {
        INFO(edit);
        sandbox.output("cp blackjack.db forged.db; sqlite3 forged.db '.dbconfig enable_trigger off' \"" +
                       fmt::format(fmt::runtime(edit), seam) + "\"");
        const Database forged = Database::open_to_read(sandbox / "forged.db");
        const Report report = verify(forged);
        CHECK_FALSE(report.ok());
        CHECK(report.faults.size() == audited_from_end_to_end(forged).faults.size());
    }
}

TEST_CASE("the faults of many games are listed in their order") {
    const Sandbox sandbox;
    {
        const Database database = Database::open_to_write(sandbox / "blackjack.db", Durability::normal);
        for (int game = 0; game < 400; ++game) record_game(database, "classic", 25);
    }
    sandbox.output(
        "sqlite3 blackjack.db '.dbconfig enable_trigger off' "
        "'UPDATE seals SET hash = zeroblob(32) WHERE wins + losses + pushes = 25 AND game IN (3, 229, 400)'");
    const Report report = verify(Database::open_to_read(sandbox / "blackjack.db"));
    std::vector<std::int64_t> faulty;
    faulty.reserve(report.faults.size());
    for (const Fault& fault : report.faults) faulty.push_back(number(fault.game.value()));
    CHECK(faulty == std::vector<std::int64_t>{3, 229, 400});
    CHECK(report.games.size() == 400);
    CHECK(std::ranges::is_sorted(report.games, {}, &GameReport::game));
}

TEST_CASE("a long log is stored whole, and what is wrong deep in one is named by its line") {
    const Sandbox sandbox;
    sandbox.output(std::string(play_a_long_game) + "; blackjack export > game.jsonl");
    sandbox.output("blackjack import game.jsonl --db copy.db; blackjack export --db copy.db | cmp - game.jsonl");
    CHECK_THAT(sandbox.output("blackjack verify copy.db; blackjack import game.jsonl --db copy.db"),
               mentions("Verified.") && mentions("nothing was added"));

    sandbox.output(
        R"(sed '50000s/{/{"x":1,/' game.jsonl > odd.jsonl; sed '50000s/{/{"format":9,/' game.jsonl > new.jsonl)");
    for (const std::string command : {"verify ", "regress ", "import --db none.db "}) {
        INFO(command);
        const Result odd = sandbox.run("blackjack " + command + "odd.jsonl");
        CHECK(odd.status == 1);
        CHECK_THAT(odd.out, mentions("odd.jsonl:50000") && mentions("unknown field 'x'"));
        const Result newer = sandbox.run("blackjack " + command + "new.jsonl");
        CHECK(newer.status == 2);
        CHECK_THAT(newer.err, mentions("new.jsonl:50000"));
    }
    CHECK_FALSE(std::filesystem::exists(sandbox / "none.db"));
}

TEST_CASE("a line that is almost an event is unreadable") {
    const std::string start = R"({"seq":9,"round":1,"kind":"stand","seat":"player")";
    for (const std::string& line :
         {start + R"(,"seat":"dealer"})", start + R"(,"hand":[1]})", start + R"(,"hand":null})",
          start + R"(,"seal":1})", start + R"(,"hand":{}})", start + "}" + '\0' + "x",
          start + R"(,"hand":0.00000000000000000001e-2147483639})", start + "}{}", "[" + start + "}]", start}) {
        INFO(line);
        CHECK_FALSE(parse_log_line(line, newest_format, SealsAndTimes::read).unreadable.empty());
    }
}

TEST_CASE("a commit on the other thread that fails drops what was staged since") {
    const Sandbox sandbox;
    const Database database = Database::open_to_write(sandbox / "games.db");
    Recorder recorder = record_game(database, "duel", 1);
    REQUIRE_FALSE(recorder.stage(StartRound{}));
    const State committed = recorder.state();
    Workers writer(1);
    Commit first({&recorder});
    first.begin(writer);
    REQUIRE_FALSE(recorder.stage(Action::stand));
    CHECK_THROWS_WITH(recorder.commit(), mentions("one commit at a time"));
    first.finish();
    CHECK(recorder.committed().back().event.seq == committed.seq);

    REQUIRE_FALSE(Recorder::resume(database, recorder.game()).submit(Action::hit));
    Commit second({&recorder});
    second.begin(writer);
    recorder.stage(Action::stand);
    CHECK_THROWS_WITH(second.finish(), mentions("another player has moved"));
    CHECK(recorder.state() == committed);
    CHECK(verify(database).ok());
}

TEST_CASE("a writer waits past its patience for as long as the holder of the file is writing") {
    const Sandbox sandbox;
    constexpr std::chrono::milliseconds patience(20);
    Wait wait("games.db", sandbox / "games.db-wal", {}, patience);
    for (std::string log; wait.so_far() < 5 * patience;) {
        sandbox.write("games.db-wal", log += "more");
        REQUIRE(wait.pause());
    }
    std::this_thread::sleep_for(patience);
    CHECK_FALSE(wait.pause());
}

TEST_CASE("long work shows its progress on a terminal and leaves no trace of it") {
    const Sandbox sandbox;
    const std::string odds = "blackjack chart --rules duel --set decks=8 --set stand_on=21";
    const std::string shown = Process(odds, sandbox.path(), Wiring::terminal).read_to_end();
    CHECK_THAT(shown, mentions("%  working out the odds") && mentions(std::string(79, ' ') + "\rThe best chart"));
}

}  // namespace blackjack::test
