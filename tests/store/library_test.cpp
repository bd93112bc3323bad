// The library as a front end uses it.
#include <atomic>
#include <limits>
#include <numeric>
#include <tuple>

#include <blackjack/files.hpp>
#include <blackjack/json.hpp>
#include <blackjack/review.hpp>
#include <blackjack/search.hpp>
#include <blackjack/simulation.hpp>
#include <blackjack/transfer.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/failing_disk.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {
namespace {

/// Whatever it awaits: a seed, one chip, or a stand.
void stage_next_move(Recorder& game) {
    if (game.awaits() == Awaited::client_seed) REQUIRE_FALSE(game.give_client_seed("mine"));
    REQUIRE_FALSE(game.stage(game.awaits() == Awaited::bet ? Command(StartRound{}) : Action::stand));
}

void alter(const Sandbox& sandbox, const std::string& change) {
    sandbox.output("sqlite3 blackjack.db \"DROP TRIGGER events_no_update; UPDATE events SET " + change + "\"");
}

}  // namespace

TEST_CASE("a game in play says what it awaits") {
    const Sandbox sandbox;
    Recorder game(Database::open_to_write(sandbox / "games.db"), HouseKey::create(sandbox / "house.pem"));
    CHECK(game.awaits() == Awaited::start);
    CHECK(game.stage(StartRound{})->code == Refusal::Code::not_started);
    REQUIRE_FALSE(game.submit(StartGame{{"", preset("duel")}}));
    CHECK(game.awaits() == Awaited::client_seed);
    CHECK(game.give_client_seed("a\tb")->code == Refusal::Code::client_seed_has_control);
    REQUIRE_FALSE(game.give_client_seed("mine"));
    CHECK(game.awaits() == Awaited::bet);
    REQUIRE_FALSE(game.submit(StartRound{}));
    CHECK(game.awaits() == Awaited::action);
    CHECK(game.committed()[1].event.client_seed == "mine");

    const Refusal refusal = game.submit(Action::split).value();
    CHECK(refusal.code == Refusal::Code::no_splitting);
    CHECK(refusal.action == Action::split);
    CHECK(game.submit(StartRound{})->number == 1);
}

TEST_CASE("many games share one commit and one sync") {
    const Sandbox sandbox;
    const FailingDisk disk;
    const Database database = Database::open_to_write(sandbox / "games.db");
    const HouseKey key = HouseKey::create(sandbox / "house.pem");
    std::deque<Recorder> games;
    std::vector<Recorder*> all;
    for (int index = 0; index < 20; ++index) {
        const bool is_fair = index % 2 == 1;
        all.push_back(&games.emplace_back(database, is_fair ? std::optional(key) : std::nullopt));
        REQUIRE_FALSE(games.back().stage(StartGame{{is_fair ? "" : "seed", preset("duel")}}));
    }
    Commit(all).finish();
    for (int turn = 0; turn < 8; ++turn) {
        for (Recorder& game : games) stage_next_move(game);
        const int syncs = disk.syncs();
        Commit(all).finish();
        CHECK(disk.syncs() == syncs + 1);
    }
    const Report report = verify(database);
    CHECK(report.ok());
    REQUIRE(report.games.size() == games.size());
    for (std::size_t index = 0; index < games.size(); ++index) {
        CHECK(games[index].game() == report.games[index].game);
        CHECK(games[index].committed().back().event.seq == report.games[index].events);
    }
}

TEST_CASE("a shared commit records all of its games or none") {
    const Sandbox sandbox;
    const Database database = Database::open_to_write(sandbox / "games.db");
    Recorder first = record_game(database, "duel", 1);
    Recorder second = record_game(database, "duel", 1);
    const State before = first.state();
    stage_next_move(first);
    stage_next_move(second);
    SECTION("when one game has been moved by another writer") {
        REQUIRE_FALSE(Recorder::resume(database, second.game()).submit(StartRound{}));
        CHECK_THROWS_WITH(Commit({&first, &second}).finish(), mentions("another player has moved in game 2"));
    }
    SECTION("when it is dropped") { const Commit dropped({&first, &second}); }
    CHECK(first.state() == before);
    CHECK(verify(database).games.at(0).events == before.seq);

    Recorder elsewhere = record_game(Database::open_to_write(sandbox / "other.db"), "duel", 1);
    CHECK_THROWS_WITH(Commit({&first, &elsewhere}), mentions("one Database"));
    CHECK_FALSE(first.submit(StartRound{}));
}

TEST_CASE("reading a database gives no record of a damaged round, nor any after it") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed 1 --strategy dealer --rounds 3");
    alter(sandbox, "net = net + 100 WHERE round = 2 AND kind = 'settle'");
    const auto records = Database::open_to_read(sandbox / "blackjack.db").read(GameId{1});
    RoundNumber last = 0;
    const auto read_on = [&] {
        while (const Record* record = records->next()) last = record->event.round;
    };
    CHECK_THROWS_WITH(read_on(), mentions("game 1, round 2 does not match its seal"));
    CHECK_THROWS_AS(read_on(), Damage);
    CHECK(last == 1);

    const Fault fault = verify(GameFile::open(sandbox / "blackjack.db")).faults.at(0);
    CHECK(fault.code == Fault::Code::other_event);
    CHECK(fault.recorded.event->net == *fault.expected.event->net + one_chip);
}

TEST_CASE("a check that goes on from an earlier one gives what a whole one gives") {
    const Sandbox sandbox;
    const Database database = Database::open_to_write(sandbox / "games.db");
    record_game(database, "casino", 3);
    Recorder game = GENERATE(false, true)
                        ? record_fair_game(database, HouseKey::create(sandbox / "house.pem"), "classic decks=1", 20)
                        : record_game(database, "classic decks=1", 20);
    std::vector<GameReport> earlier = verify(database).games;
    for (int move = 0; move < 60; ++move) {
        stage_next_move(game);
        game.commit();
        const Report added = verify(database, {.earlier = earlier});
        REQUIRE(added.ok());
        REQUIRE(added.games.size() == 1);
        const auto parts = [](const GameReport& each) {
            return std::tuple(each.game, each.rounds, each.events, each.last_seq, each.tally, each.open, each.receipt,
                              each.client_seeds, each.moves, each.moves_with_old_seed);
        };
        CHECK(parts(added.games[0]) == parts(verify(database).games[1]));
        earlier[1] = added.games[0];
    }
}

TEST_CASE("long work tells of its progress and ends when its own token asks") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --seed 1 --strategy dealer --rounds 12000; blackjack export > game.jsonl; "
        "blackjack export --format csv > hands.csv");
    const GameFile file = GameFile::open(sandbox / "blackjack.db");
    const Rules rules = preset("classic");
    using Work = std::function<void(const Watch&)>;
    const std::map<std::string, Work> works{
        {"verify", [&](const Watch& watch) { verify(file, {}, watch); }},
        {"verify a log", [&](const Watch& watch) { verify_log(sandbox / "game.jsonl", {}, watch); }},
        {"import", [&](const Watch& watch) { import_log(sandbox / "game.jsonl", sandbox / "new.db", watch); }},
        {"review", [&](const Watch& watch) { review_file(file, {}, watch); }},
        {"stats", [&](const Watch& watch) { gather_stats(file, file.games(), {}, watch); }},
        {"find", [&](const Watch& watch) { search(file, file.games(), RoundQuery("up:A"), {}, watch, [](auto) {}); }},
        {"check", [&](const Watch& watch) { check_hands(sandbox / "hands.csv", rules, {}, [](auto) {}, watch); }},
        {"chart", [&](const Watch& watch) { best_chart(rules, watch); }},
        {"simulate", [&](const Watch& watch) {
             simulate({{"1"}, 1'000'000'000'000, 2}, *Strategy::named("dealer", rules), watch);
         }}};
    for (const auto& [title, work] : works) {
        INFO(title);
        std::stop_source stop;
        std::atomic<bool> is_in_range = true;
        const auto stop_at_first_news = [&](std::string_view doing, double share) {
            if (doing.empty() || share < 0 || share > 1) is_in_range = false;
            stop.request_stop();
        };
        CHECK_THROWS_AS(work({stop.get_token(), stop_at_first_news}), Stopped);
        CHECK(is_in_range);
    }
    CHECK_FALSE(std::filesystem::exists(sandbox / "new.db"));
    CHECK(verify(file).ok());
}

TEST_CASE("a hole card that nobody knows is absent from the table") {
    const Played game("casino", "9 T 7 6", "");
    State seen;
    for (const Event& event : game.events) seen = evolve(seen, event.setup ? event : as_player_sees(event));
    CHECK(seen.table.hole_hidden);
    CHECK(seen.table.dealer == Hand{game.state.table.dealer[0]});
    CHECK(player_view(seen) == player_view(game.state));
}

TEST_CASE("our JSON is what another library writes, and is safe on a terminal") {
    std::string all_ascii(128, ' ');
    std::iota(all_ascii.begin(), all_ascii.end(), 0);
    for (const std::string& text :
         {all_ascii, std::string("é対🂡\u009b"), std::string("a\xFF"), std::string("cut \xE5\xAF")}) {
        const std::string theirs = Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
        CHECK(blackjack::Json(text, Escapes::fewest).text() == theirs);
        CHECK(Json::parse(blackjack::Json(text).text()) == Json::parse(theirs));
        CHECK_FALSE(has_control(blackjack::Json(text).text()));
    }
    for (const double fraction : {0.0, -3.0, 0.1, 1e-7, 1e300, std::numeric_limits<double>::infinity()})
        CHECK(blackjack::Json(fraction).text() == Json(fraction).dump());
    const auto empty = blackjack::Json::object({{"absent", std::optional<int>()}});
    CHECK(blackjack::Json::object({{"a", empty}}).merge(empty).add({{"b", Money{150}}}).text() ==
          R"({"a":{},"b":150})");
}

}  // namespace blackjack::test
